"""Catch: a whole Arena game in one file. Move the basket under each ball before it lands."""

import contextlib
import json
import zlib
from collections.abc import Sequence
from typing import Any, ClassVar

import attrs
import numpy as np

from actors.game import Briefing, Game, Pace, Pixels, Plugin, Sample, Scale
from actors.model.messages import Said
from scorer.score import Score
from tools.content import Content, Text
from tools.controls import Probe
from tools.declaration import Tool
from tools.desk import Desk, TurnRules
from tools.fields import field
from tools.inputs import Input, Key

SIDE, CELL, TICK_MS = 8, 32, 125  # a ball falls a row each tick, so one lands every second


@attrs.frozen(kw_only=True)
class Settings:
    """The [game] table."""

    seed: int = field(default=0)
    seconds: int = field(default=20, least=1, most=3600)


@attrs.frozen
class Board:
    """A reading."""

    ball: int
    basket: int
    caught: int


class Catch:
    """The device: a function of its seed and the timed inputs, so that runs replay."""

    def __init__(self, seed: int) -> None:
        self.seed, self.ms, self.basket, self.caught = seed, 0, 0, 0

    @property
    def tick(self) -> int:
        return self.ms // TICK_MS

    @property
    def ball(self) -> int:
        return zlib.crc32(f"{self.seed} {self.tick // SIDE}".encode()) % SIDE

    async def send(self, event: Input) -> None:
        if isinstance(event, Key) and event.down and event.name in map(str, range(SIDE)):
            self.basket = int(event.name)

    async def advance(self, ms: int, last_tick: int) -> int:
        start, end = self.ms, min(self.ms + ms, last_tick * TICK_MS)
        while self.ms < end:
            if (self.ms + 1) % (SIDE * TICK_MS) == 0:
                self.caught += self.ball == self.basket
            self.ms += 1
        return self.ms - start

    async def read(self) -> Sample[Board]:
        return Sample(Board(self.ball, self.basket, self.caught), self.tick)

    async def probe(self, question: Probe[Any]) -> None:
        return None

    async def grab(self, width: int | None) -> Pixels:
        cells = np.zeros((SIDE, SIDE, 4), np.uint8)
        cells[-1, self.basket] = (80, 200, 80, 255)
        cells[self.tick % SIDE, self.ball] = (255, 255, 255, 255)
        side = width or SIDE * CELL
        index = np.arange(side) * SIDE // side
        return cells[np.ix_(index, index)]

    async def state_hash(self) -> str:
        return f"{self.ms}-{self.basket}-{self.caught}"


@attrs.define
class CatchDesk(Desk[Board]):
    async def observation(self, *, screenshot: bool) -> Content:
        board = await self.controls.read()
        text = Text.of(board and attrs.asdict(board))
        return (text, await self.controls.screenshot()) if screenshot else (text,)


@attrs.frozen
class MoveBasket(Tool[CatchDesk]):
    """Put the basket in a column, and wait for the ball to land."""

    name: ClassVar[str] = "move_basket"
    acts: ClassVar[bool] = True
    column: int = field("From the left.", least=0, most=SIDE - 1)

    async def run(self, desk: CatchDesk) -> Content:
        await desk.controls.send((Key(str(self.column), True), Key(str(self.column), False)))
        await desk.controls.wait(SIDE - desk.controls.now.tick % SIDE)
        return await desk.look()


class Follower:
    """A script. It sees what a model would, and nothing else."""

    def play(self, news: Sequence[Said]) -> Sequence[tuple[str, dict[str, Any]]]:
        texts = [part.text for said in news for part in said.content if isinstance(part, Text)]
        board = json.loads([text for text in texts if text.startswith("{")][-1])
        return [("move_basket", {"column": board["ball"]})]


def game(settings: Settings) -> Game[Board]:
    async def scale(first: Board | None) -> Scale[Board]:
        return Scale(
            score=lambda last: Score("catch", {"caught": 100 * last.caught / settings.seconds})
        )

    rules = TurnRules(ticks_per_second=1000 / TICK_MS, minimum_seconds=0, default_wait_seconds=1)
    return Game(
        title="Catch",
        open=lambda folder, moment: contextlib.nullcontext(Catch(settings.seed)),
        pace=Pace(ticks_per_real_second=rules.ticks_per_second, stepped=True, replays=True),
        budget_ticks=rules.ticks(settings.seconds),
        rules=rules,
        briefing=Briefing("Catch as many of the falling balls as you can.", guide=tuple),
        tools=(MoveBasket,),
        desk=CatchDesk,
        screenshot_width=None,
        screenshot_type="image/png",
        screen_size=(SIDE * CELL, SIDE * CELL),
        figures=lambda board: {"caught": board.caught},
        headline={"caught": "Balls caught"},
        report=attrs.asdict,
        scale=scale,
        scripts={"follower": Follower},
    )


PLUGIN = Plugin(Settings, game, package="arena_catch")
