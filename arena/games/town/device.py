"""Town as the harness sees any game: a device that is sent input, read, grabbed and stepped."""

from typing import TYPE_CHECKING, NoReturn, TypeVar, cast

import trio

from actors.game import Pixels, Sample
from arena.games.town.interface import Town
from arena.games.town.scene import Scene
from scorer.reading import Reading
from tools.controls import Probe
from tools.crusader.facts.layout import WIDTH
from tools.crusader.facts.tiles import Survey
from tools.inputs import Input

if TYPE_CHECKING:
    from arena.games.town.art.painter import Painter

T = TypeVar("T")

QUIET_SECONDS = 0.01  # without a reading, after which the game is taken to be waiting
# A request takes dozens of the scheduler's turns, so a mere checkpoint would delay each of them.
STINT_SECONDS, REST_SECONDS = 0.001, 0.004


class TownDevice:
    """Nothing yields while it uses the town, so no frame shows a game that is being moved."""

    def __init__(self, town: Town) -> None:
        self._town = town
        self._painter: Painter | None = None
        self._widest: tuple[Scene, int] | None = None  # the last picture, not counting smaller ones
        self._painted = trio.Event()
        self._quiet_from = 0.0

    async def send(self, event: Input) -> None:
        self._town.send(event)

    async def advance(self, ms: int, last_tick: int) -> int:
        return self._town.advance(ms, last_tick)

    async def read(self) -> Sample[Reading]:
        self._quiet_from = trio.current_time() + QUIET_SECONDS
        reading = self._town.reading()
        return Sample(reading, reading.tick, self._town.paused, reading.messages)

    async def probe(self, question: Probe[T]) -> T | None:
        return cast(T, self._town.survey(question.area)) if isinstance(question, Survey) else None

    async def grab(self, width: int | None) -> Pixels:
        if self._painter is None:
            from arena.games.town.art.painter import Painter  # late: it loads pygame

            self._painter = Painter()
        scene, width = self._town.scene(), width or WIDTH
        pixels = self._painter.paint(scene, width)
        if not self._widest or width >= self._widest[1]:
            self._widest = scene, width
            self._painted.set()
        self._quiet_from = trio.current_time() + QUIET_SECONDS
        return pixels

    async def use_spare_time(self) -> NoReturn:
        """Draw sprites ahead, or else the first picture at each zoom would take thrice as long."""
        while True:
            await self._painted.wait()
            stint_end = await self._rest()
            self._painted = trio.Event()
            assert self._painter and self._widest
            for _ in self._painter.draw_ahead(*self._widest):
                if trio.current_time() > stint_end:
                    stint_end = await self._rest()

    async def _rest(self) -> float:
        """Until the game is quiet. Returns when the work that follows must pause."""
        await trio.sleep(REST_SECONDS)
        while trio.current_time() < self._quiet_from:  # noqa: ASYNC110 (each reading moves it)
            await trio.sleep_until(self._quiet_from)
        return trio.current_time() + STINT_SECONDS

    async def state_hash(self) -> str:
        return self._town.state_hash()
