"""Town for the tools' tests: with goods to spend, and with the retail game's ways of going wrong.

async with castle(lag_ms=900) as town:
    entry = await town.build("Hovel", await town.site("Hovel"))
"""

import contextlib
import functools
from collections import deque

import attrs

from actors.game import Unavailable
from actors.model.messages import ToolResult
from arena.castle import RULES
from arena.games.town.device import TownDevice
from arena.games.town.interface import Town
from arena.games.town.interface.picking import Picker
from scorer.goods import Good
from scorer.reading import Tile
from tests.support.hands import standard_start
from tests.support.plain import plain_start
from tests.support.seat import data_of, seated, town, with_device
from tools.crusader import kit
from tools.crusader.facts.catalogue import KEEP
from tools.crusader.facts.names import KINDS
from tools.crusader.facts.projection import to_pixel
from tools.crusader.siting.lots import lots_of
from tools.crusader.targets.target import to_screenshot
from tools.desk import Turn
from tools.fields import parse
from tools.inputs import Button, Key

TOOLS = {tool.name: tool for tool in kit.TOOLS}
WELL_OFF = {"gold": 10_000, "goods": {Good.WOOD: 144, Good.BREAD: 100}, "paid_in": True}


class Faulty(TownDevice):
    """Set its attributes to spoil what it reports or takes."""

    def __init__(self, game, lag_ms=0):
        super().__init__(game)
        self.lag_ms = lag_ms
        self.blind = False  # no reading at all
        self.mapless = False  # no tile map
        self.spoil = lambda reading: reading
        self.spoil_map = lambda tiles: tiles
        self.loses = lambda event: False
        self.sent = []
        self.ms = 0
        self._past = deque()

    @property
    def presses(self):
        """Keys and buttons, the runner's pause key apart."""
        pressed = (e for e in self.sent if isinstance(e, Button | Key) and e.down)
        return [event for event in pressed if event != Key("p", True)]

    async def send(self, event):
        self.sent.append(event)
        if not self.loses(event):
            await super().send(event)

    async def advance(self, ms, last_tick):
        if self.lag_ms:
            self._past.append((self.ms, self._town.reading()))
        passed = await super().advance(ms, last_tick)
        self.ms += passed
        return passed

    async def read(self):
        if self.blind:
            return Unavailable("The test has blinded it.")
        sample = await super().read()
        while len(self._past) > 1 and self._past[1][0] <= self.ms - self.lag_ms:
            self._past.popleft()
        reading = self._past[0][1] if self._past else sample.reading
        return attrs.evolve(sample, reading=self.spoil(reading), messages=reading.messages)

    async def probe(self, question):
        return None if self.mapless else self.spoil_map(await super().probe(question))


class Castle:
    def __init__(self, seat, game):
        self.seat, self.device, self.desk = seat, seat.device, seat.desk
        self.call, self.turn = seat.call, seat.turn
        self.game, self.economy, self.screen = game, game._economy, game._screen

    @property
    def reading(self):
        """The truth, whatever the device says."""
        return self.game.reading()

    @functools.cached_property
    def keep(self):
        return lots_of(self.reading, KEEP)[0].middle

    def standing(self, name):
        return [lot.middle for lot in lots_of(self.reading, KINDS[name])]

    async def use(self, tool, **arguments):
        """One call in a running game, without the rest of a turn."""
        await self.seat.controls.run()
        self.desk.turn = Turn(RULES, self.seat.controls.now.tick)
        content = await parse(TOOLS[tool], arguments).run(self.desk)
        return data_of(ToolResult("", tool, content))

    async def wait(self, seconds, **more):
        return await self.call("wait_and_observe", seconds=seconds, **more)

    async def sites(self, name, count=1, near=None):
        found = await self.call("find_sites", building=name, count=count, **at(near or self.keep))
        return [tile_of(site) for site in next(iter(found["sites"].values()))]

    async def site(self, name, near=None):
        return (await self.sites(name, near=near))[0]

    async def build(self, name, tile, **more):
        return (await self.batch({"name": name, **at(tile), **more}))[0]

    async def batch(self, *placements):
        return (await self.call("build_structure", placements=list(placements)))["placements"]

    def put(self, name, corner):
        """Returns its middle."""
        assert self.economy.place(KINDS[name], Tile(*corner)) is None
        return KINDS[name].middle(Tile(*corner))

    def pixel(self, tile):
        """Where a screenshot taken now would show a tile."""
        point = to_pixel(self.reading.camera, *tile, self.economy.tiles.height_at(Tile(*tile)))
        shift = self.screen.view.shift
        return to_screenshot((point[0] + shift[0], point[1] + shift[1]))

    @property
    def actions(self):
        """Used by the last turn."""
        return self.desk.turn.actions


def at(tile):
    return {"tile_x": tile[0], "tile_y": tile[1]}


def tile_of(site):
    return Tile(site["tile_x"], site["tile_y"])


@contextlib.asynccontextmanager
async def castle(name=None, *, lag_ms=0, economy=None, draw=False, **facts):
    """On a standard map, or else on the small flat one. `facts` change the starting package."""
    start = standard_start(name) if name else plain_start()
    game = Town(attrs.evolve(start, facts=attrs.evolve(start.facts, **WELL_OFF | facts)))
    if economy:
        game._economy, game._picker = economy, Picker(economy)
    played = with_device(town(map=start.facts.name, seconds=100_000), Faulty(game, lag_ms))
    async with seated(played, draw=draw) as seat:
        yield Castle(seat, game)
