"""A pair of hands on Town's mouse and keys, with no tools in between."""

import functools

import numpy as np

from arena.games.town.interface import Town
from arena.games.town.maps import generate
from scorer.reading import Tile
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import KEEP
from tools.crusader.facts.ground import Verdict, verdicts
from tools.crusader.facts.layout import Tray
from tools.crusader.facts.projection import minimap_origin, to_pixel
from tools.inputs import LEFT, RIGHT, Button, Key, Move

NEVER = 10**9  # a last tick that is not reached
SETTLED_MS = 800  # longer than any delay

standard_start = functools.cache(lambda name: generate(name, 0))


class Hands:
    def __init__(self, name="sinkhole"):
        self.start = standard_start(name)
        self.home = KEEP.middle(self.start.keep)
        self.town = Town(self.start)

    @property
    def reading(self):
        return self.town.reading()

    @property
    def scene(self):
        return self.town.scene()

    @property
    def centre(self):
        return self.reading.camera.centre

    def wait(self, ms=SETTLED_MS):
        self.town.advance(ms, NEVER)

    def ms_until(self, shows, limit=2000):
        """When a reading first satisfies `shows`; None if none does within the limit."""
        for ms in range(limit + 1):
            if shows(self.reading):
                return ms
            self.wait(1)
        return None

    def point(self, at):
        self.town.send(Move(*at))
        self.wait(50)

    def click(self, at, then=SETTLED_MS, button=LEFT):
        self.point(at)
        self.town.send(Button(button, True))
        self.town.send(Button(button, False))
        self.wait(then)

    def press(self, *names, hold=0, then=SETTLED_MS):
        for name in names:
            self.town.send(Key(name, True))
        self.wait(hold)
        for name in reversed(names):
            self.town.send(Key(name, False))
        self.wait(then)

    def dismiss(self, then=SETTLED_MS):
        self.click(layout.DISMISS, then, RIGHT)

    def open_tray(self, tray):
        self.click(layout.centre(layout.TABS.get(tray, layout.TABS[Tray.TOWN])))
        if tray in layout.SUBPAGES:
            self.click(layout.centre(layout.SUBPAGES[tray]))

    def take(self, kind):
        self.open_tray(kind.button.tray)
        self.click(kind.button.click)

    def pixel(self, tile):
        """Where the reported camera puts the middle of a tile."""
        height = self.start.tiles.height_at(tile)
        return tuple(map(round, to_pixel(self.reading.camera, *tile, height)))

    def minimap_pixel(self, tile):
        left, top, width, height = layout.MINIMAP_BOX
        u, v = minimap_origin(self.centre, self.start.tiles.extent)
        across, down = np.clip([(tile.x - tile.y - u) / 125, (tile.x + tile.y - v) / 125], 0, 0.99)
        return round(left + width * across), round(top + height * down)

    def travel(self, tile):
        for _ in range(4):
            self.click(self.minimap_pixel(tile))

    def site(self, kind, verdict=Verdict.FITS, near=None):
        """The tile to click for the nearest corner with this verdict."""
        tiles, near = self.town.survey(), near or Tile(self.home.x - 9, self.home.y)
        corners = np.argwhere(verdicts(tiles, kind) == verdict)[:, ::-1] + tiles.origin
        return kind.middle(Tile(*corners[np.hypot(*(corners - near).T).argmin()].tolist()))

    def build(self, kind, tile=None):
        """Returns the new building's record."""
        tile = tile or self.site(kind)
        self.travel(tile)
        self.take(kind)
        self.click(self.pixel(tile))
        self.dismiss()
        (built,) = (found for found in self.owned(kind) if found.corner == kind.corner(tile))
        return built

    def owned(self, kind):
        return [found for found in self.reading.structures if found.type == kind.type]
