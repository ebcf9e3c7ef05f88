"""The buildings, with their piles and signs, laid out for a view."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arena.games.town.art.designs import overlays
from arena.games.town.art.designs.buildings import DESIGNS, building
from arena.games.town.art.designs.piles import pile, pile_size
from arena.games.town.art.heights import HEIGHT_PX
from arena.games.town.art.land.relief import heights_at
from arena.games.town.art.land.stage import Stage
from arena.games.town.art.land.viewport import Numbers, Viewport, Whole
from arena.games.town.art.pen.sketch import project
from arena.games.town.art.pen.sprites import Cache
from arena.games.town.scene import Ghost, Scene, Standing
from tools.crusader.facts.catalogue import PILE_OFFSETS, STOCKPILE
from tools.crusader.facts.tiles import TileMap

REACH = 4  # half tiles that a picture may spread past its footprint
IN_FRONT = 10_000  # a depth that nothing on the map reaches


class Placed(NamedTuple):
    standing: Standing
    stage: Stage | None  # None if it is out of view
    moving: bool = False


class Buildings:
    """Few buildings change from one frame to the next, so each is laid out only when it has."""

    def __init__(self, view: Viewport, flat: bool, cache: Cache) -> None:
        self._view, self._flat, self._cache = view, flat, cache
        self._scale = view.lens.scale
        self._placed: dict[int, Placed] = {}

    def in_view(self, scene: Scene, step: int) -> list[tuple[Standing, Stage]]:
        if changed := [standing for standing in scene.buildings if not self._is_placed(standing)]:
            self._place(changed, scene.tiles, step)
        placed = (self._placed[standing.id] for standing in scene.buildings)
        return [(standing, stage) for standing, stage, _ in placed if stage]

    def _is_placed(self, standing: Standing) -> bool:
        placed = self._placed.get(standing.id)
        return placed is not None and not placed.moving and placed.standing == standing

    def _place(self, buildings: list[Standing], tiles: TileMap, step: int) -> None:
        x, y, side = footprints(buildings)
        across, down = origins(self._view, tiles, x, y, side)
        seen = self._view.near(across, down, side + REACH)
        # Of two squares that overlap on screen, the one whose middle is lower is in front.
        columns = (column.tolist() for column in (seen, across, down, x + y + side - 1))
        for standing, is_seen, left, top, depth in zip(buildings, *columns, strict=True):
            if is_seen:
                moving = standing.busy and DESIGNS[standing.kind].moves
                placed = Placed(standing, self._stage(standing, left, top, depth, step), moving)
            else:
                placed = Placed(standing, None)
            self._placed[standing.id] = placed

    def _stage(self, standing: Standing, x: int, y: int, depth: float, step: int) -> Stage:
        stage, kind, cache, scale = Stage(), standing.kind, self._cache, self._scale
        if self._flat:
            stage.add(cache.sprite(scale, overlays.footprint, kind), x, y, depth)
        else:
            sprite = cache.sprite(scale, building, kind, DESIGNS[kind].look(standing, step))
            stage.add(sprite, x, y, depth)
            stage.add_effects(sprite, x, y, depth, standing.busy)
            if kind is STOCKPILE:
                self._add_piles(stage, standing, x, y, depth)
        if standing.no_access:
            lift = 0 if self._flat else HEIGHT_PX[kind]
            down = (project((kind.side / 2, kind.side / 2, 0)).imag - lift) * scale[1]
            stage.add(cache.sprite(scale, overlays.no_entry), x, y + round(down), IN_FRONT)
        return stage

    def _add_piles(self, stage: Stage, standing: Standing, x: int, y: int, depth: float) -> None:
        half, row = self._view.lens
        for (dx, dy), (good, units) in zip(PILE_OFFSETS, standing.stock, strict=False):
            if good and units:
                sprite = self._cache.sprite(self._scale, pile, good, pile_size(good, units))
                across, down = round((dx - dy) * half), round((dx + dy) * row)
                stage.add(sprite, x + across, y + down, depth + dx + dy - 3)


def footprints(buildings: Sequence[Standing | Ghost]) -> Numbers:
    """Three rows: the x and y of each corner, and each side."""
    xs, ys = [b.corner.x for b in buildings], [b.corner.y for b in buildings]
    return np.array([xs, ys, [b.kind.side for b in buildings]], float)


def origins(
    view: Viewport, tiles: TileMap, x: Numbers, y: Numbers, side: Numbers
) -> tuple[Whole, Whole]:
    """Where the sketches of these footprints go. Each lies at the height of its middle."""
    return view.place(x - 0.5, y - 0.5, heights_at(tiles, x + side // 2, y + side // 2))
