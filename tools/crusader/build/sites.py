"""find_sites: spots where a building fits, grouped by the ground that it would cover."""

import itertools
from typing import ClassVar

import attrs
import numpy as np
from numpy.typing import NDArray

from scorer.reading import Camera, Tile
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import WOODCUTTER, Kind
from tools.crusader.facts.ground import Mask, Verdict, count_under, verdicts
from tools.crusader.facts.names import KINDS, building_field
from tools.crusader.facts.projection import HEIGHT_PER_ROW, steps, to_tile
from tools.crusader.facts.tiles import GRID, Area, Ground, Survey
from tools.crusader.hands.view import SAFE_BOTTOM, SAFE_EDGE
from tools.crusader.results import answer, tile_fields, without_none
from tools.crusader.siting import land, search
from tools.crusader.siting.lots import Lot, beside, is_farm
from tools.crusader.siting.plot import Estate, Plot
from tools.crusader.targets.target import pixel_fields, tile_at, to_window
from tools.declaration import Tool, ToolError
from tools.fields import field

REACH = 25  # tiles round a given one
TREE_REACH = 12
_TREE_STEPS = range(3, TREE_REACH + 1, 3)


@attrs.frozen
class FindSites(Tool[CastleDesk]):
    """List spots where a building fits and keeps the access rules, nearest first (for a
    Woodcutter, nearest to trees), grouped by the ground it would cover. All the spots of one group
    can be built together. Searches the view, or 25 tiles round a given tile; if the ground that
    the building needs is not there, the nearest such ground. Free, and moves nothing."""

    name: ClassVar[str] = "find_sites"
    unpauses: ClassVar[bool] = False
    building: str = building_field()
    count: int = field("For each group.", default=3, least=1, most=5)
    near_x: int | None = field("Prefer spots near this pixel.", default=None, least=0, most=9999)
    near_y: int | None = field(default=None, least=0, most=9999)
    tile_x: int | None = field("Search round this tile.", default=None, least=1, most=GRID - 1)
    tile_y: int | None = field(default=None, least=1, most=GRID - 1)

    async def run(self, desk: CastleDesk) -> Content:
        pairs = (self.tile_x, self.tile_y), (self.near_x, self.near_y)
        if any(pair.count(None) == 1 for pair in pairs):
            return answer(status="invalid", remedy="Send both of a pair, or neither.")
        reading, tiles = await desk.controls.read(), await desk.controls.probe(Survey())
        around = Tile(self.tile_x, self.tile_y) if self.tile_x and self.tile_y else None
        camera = reading.camera if reading else None
        origin = around or (camera.centre if camera else None)
        if reading is None or tiles is None or origin is None:
            return results.unavailable()
        shown = await _shown_camera(desk)
        near = None
        if self.near_x is not None and self.near_y is not None and shown and not around:
            near = tile_at(shown, to_window(self.near_x, self.near_y), tiles)
        finder = _Finder(Estate(tiles, reading), KINDS[self.building], self.count, shown)
        sites, elsewhere = finder.find(near or origin, None if around else camera)
        return answer(
            building=self.building,
            footprintTiles=finder.kind.side,
            sites=sites,
            searchedAround=tile_fields(elsewhere) if elsewhere else None,
            nearIgnored=True if self.near_x is not None and near is None else None,
            note=finder.note(),
            remedy=None if sites else finder.remedy(),
        )


async def _shown_camera(desk: CastleDesk) -> Camera | None:
    try:
        return (await desk.usable_shot()).camera
    except ToolError:
        return None


_Site = dict[str, object]
_Sites = dict[str, list[_Site]]  # by ground


@attrs.frozen
class _Finder:
    estate: Estate
    kind: Kind
    count: int
    shown: Camera | None  # the screenshot's, while it can be aimed at

    def find(self, origin: Tile, view: Camera | None) -> tuple[_Sites, Tile | None]:
        """The sites, and the tile that was searched round if it is not the one asked for."""
        estate = self.estate
        if self.kind.store and (kin := estate.of(self.kind)):
            return self._search(Plot(estate, self.kind, beside(kin, self.kind)), origin), None
        area = _view_area(view) if view else Area.around(self.kind.corner(origin), REACH)
        plot = Plot(estate, self.kind, area)
        sites = self._search(plot, origin, _in_view(plot, view) if view else None)
        if self._suits(sites) or not (elsewhere := self._nearest_own_ground(origin)):
            return sites, None
        plot = Plot(estate, self.kind, Area.around(self.kind.corner(elsewhere), REACH))
        return self._search(plot, elsewhere), elsewhere

    def note(self) -> str | None:
        if self.kind is WOODCUTTER and not land.trees(self.estate.tiles).any():
            return "There are no trees on this map. Cacti yield no wood."
        needs = self.kind.needs
        if needs and not land.ground_of(self.estate.tiles, search.OWN_GROUND[needs]).any():
            return f"There is no {needs} on this map."
        return None

    def remedy(self) -> str:
        if self.kind.store:
            return results.NO_ROOM_BESIDE
        return "Call map_overview, and search round another tile."

    def _suits(self, sites: _Sites) -> bool:
        """False if the search found none of the ground or trees that the building needs."""
        if self.kind is WOODCUTTER:
            return any(site["trees"] for group in sites.values() for site in group)
        return bool(sites) or not self.kind.needs

    def _nearest_own_ground(self, origin: Tile) -> Tile | None:
        tiles = self.estate.tiles
        if self.kind is WOODCUTTER:
            return land.nearest(tiles, land.trees(tiles), origin)
        fits = verdicts(tiles, self.kind) == Verdict.FITS.value
        corner = land.nearest(tiles, fits & self.estate.routes.reached, origin)
        return self.kind.middle(corner) if corner else None

    def _search(self, plot: Plot, origin: Tile, within: Mask | None = None) -> _Sites:
        mask = plot.fitting() & plot.reachable()
        if within is not None:
            mask &= within
        costs = search.squared_distances(plot, origin)
        if self.kind is WOODCUTTER:
            far = _tree_distances(plot)
            costs = costs + GRID**2 * far  # so that nearness to trees counts first
            if (wooded := mask & (far < len(_TREE_STEPS))).any():
                mask = wooded
        under, own = search.prized_under(plot.tiles, self.kind.side), search.own_bit(self.kind)
        groups = sorted(np.unique(under[mask]).tolist(), key=lambda bits: (bits != own, bits))
        sites: _Sites = {}
        for bits in groups:
            if group := self._group(plot, mask & (under == bits), costs):
                sites[search.ground_name(bits)] = group
        return _with_trees(sites) or sites

    def _group(self, plot: Plot, mask: Mask, costs: NDArray[np.int64]) -> list[_Site]:
        """Each is judged as if those before it stood, so that all can be built together."""
        group = []
        with plot.supposing():
            for lot in itertools.islice(search.best(plot, mask, costs), self.count):
                group.append(self._site(lot))
                plot.take(lot)
        return group

    def _site(self, lot: Lot) -> _Site:
        tiles, tile = self.estate.tiles, lot.middle
        site = tile_fields(tile) | pixel_fields(self.shown, tile, tiles.height_at(tile))
        if is_farm(self.kind):
            oasis = tiles.ground[tiles.window(lot.area)] == Ground.OASIS.value
            site |= without_none(oasisShare=round(float(oasis.mean()), 2))
        if self.kind is WOODCUTTER:
            site["trees"] = int(land.trees(tiles.crop(Area.around(tile, TREE_REACH))).sum())
        return site


def _with_trees(sites: _Sites) -> _Sites:
    groups = {name: [site for site in group if site.get("trees")] for name, group in sites.items()}
    return {name: group for name, group in groups.items() if group}


def _view_area(camera: Camera) -> Area:
    """Wide enough for any ground in view, however high."""
    top_left, top_right = to_tile(camera, 0, 0), to_tile(camera, layout.WIDTH, 0)
    low_left, low_right = (to_tile(camera, x, SAFE_BOTTOM, 255) for x in (0, layout.WIDTH))
    return Area(Tile(top_left.x, top_right.y), Tile(low_right.x, low_left.y)).grown(6)


def _in_view(plot: Plot, camera: Camera) -> Mask:
    (xs, ys), (half, row) = search.middles(plot), steps(camera)
    dx, dy = xs - camera.centre.x, ys - camera.centre.y
    across = np.abs(dx - dy) * half
    down = layout.HEIGHT / 2 + (dx + dy - plot.tiles.height / HEIGHT_PER_ROW) * row
    return np.asarray(
        (across <= layout.WIDTH / 2 - SAFE_EDGE) & (down >= SAFE_EDGE) & (down <= SAFE_BOTTOM)
    )


def _tree_distances(plot: Plot) -> NDArray[np.int64]:
    """For each corner, in steps of three tiles, so that spots about as good go by distance."""
    trees, side = land.trees(plot.tiles), plot.kind.side
    rows, columns = trees.shape
    far: NDArray[np.int64] = np.zeros(trees.shape, np.int64)
    for reach in _TREE_STEPS:
        far += count_under(np.pad(trees, (reach, 0)), side + 2 * reach)[:rows, :columns] == 0
    return far
