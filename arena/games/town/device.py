"""Town as the harness sees any game: a device that is sent input, read, grabbed and stepped."""

from typing import TYPE_CHECKING, TypeVar, cast

from actors.game import Pixels, Sample
from arena.games.town.interface import Town
from scorer.reading import Reading
from tools.controls import Probe
from tools.crusader.facts.layout import WIDTH
from tools.crusader.facts.tiles import Survey
from tools.inputs import Input

if TYPE_CHECKING:
    from arena.games.town.art.painter import Painter

T = TypeVar("T")


class TownDevice:
    """No method yields, so a frame is never painted from a game that another task is moving."""

    def __init__(self, town: Town) -> None:
        self._town = town
        self._painter: Painter | None = None

    async def send(self, event: Input) -> None:
        self._town.send(event)

    async def advance(self, ms: int, last_tick: int) -> int:
        return self._town.advance(ms, last_tick)

    async def read(self) -> Sample[Reading]:
        reading = self._town.reading()
        return Sample(reading, reading.tick, self._town.paused, reading.messages)

    async def probe(self, question: Probe[T]) -> T | None:
        return cast(T, self._town.survey(question.area)) if isinstance(question, Survey) else None

    async def grab(self, width: int | None) -> Pixels:
        if self._painter is None:
            from arena.games.town.art.painter import Painter  # late: it loads pygame

            self._painter = Painter()
        return self._painter.paint(self._town.scene(), width or WIDTH)

    async def state_hash(self) -> str:
        return self._town.state_hash()
