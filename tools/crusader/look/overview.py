"""map_overview: where the land's resources lie, in words and as a chart."""

import io
from typing import ClassVar

import attrs
import numpy as np

from scorer.reading import Camera, Tile
from tools.content import Content, Picture, Text
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import KEEP, Needs
from tools.crusader.facts.ground import DEPOSITS, FERTILE_TILES
from tools.crusader.facts.projection import to_tile
from tools.crusader.facts.tiles import Cover, Ground, Survey, TileMap, distance
from tools.crusader.siting import land
from tools.crusader.siting.lots import lots_of
from tools.declaration import Tool

MOST_PATCHES = 8
GRID_TILES = 20
CHART_PIXELS = 900  # at most, unless the map is wider at one pixel a tile
_COLOURS = {
    Ground.VOID: (24, 24, 28),
    Ground.EARTH: (214, 190, 140),
    Ground.SCRUB: (176, 184, 110),
    Ground.OASIS: (96, 176, 72),
    Ground.STONE: (240, 240, 240),
    Ground.IRON: (176, 64, 40),
    Ground.OIL: (64, 32, 80),
    Ground.YARD: (190, 160, 110),
    Ground.SLOPE: (170, 145, 105),
    Ground.CLIFF: (104, 88, 72),
    Ground.WATER: (64, 128, 208),
}
_TREE, _BUILT, _LINE, _KEEP, _VIEW = range(len(_COLOURS), len(_COLOURS) + 5)
_MARKS = ((16, 88, 32), (240, 140, 20), (110, 110, 120), (230, 0, 200), (255, 240, 0))
_KEY = (
    "Chart: x runs right and y down, so the game's screen is this turned 45 degrees clockwise. "
    "White stone, red iron, purple oil, green farmland, dark green trees, blue water, "
    "brown cliffs, orange buildings, magenta keep, yellow view."
)


@attrs.frozen
class MapOverview(Tool[CastleDesk]):
    """List the whole map's stone, iron, oil, farmland and groves, with their tiles and distance
    from the keep, and get a chart of it. Free."""

    name: ClassVar[str] = "map_overview"
    unpauses: ClassVar[bool] = False

    async def run(self, desk: CastleDesk) -> Content:
        reading, tiles = await desk.controls.read(), await desk.controls.probe(Survey())
        keeps = lots_of(reading, KEEP) if reading else []
        if reading is None or tiles is None or not keeps:
            return results.unavailable()
        keep = keeps[0].middle
        chart = Picture.of(_chart(tiles, keep, reading.camera), "image/png")
        return Text(_description(tiles, keep)), chart


def _description(tiles: TileMap, keep: Tile) -> str:
    resources = (  # the name, the tiles, the fewest worth listing, and what is counted
        ("Stone", land.ground_of(tiles, Ground.STONE), DEPOSITS[Needs.STONE][1], "tiles"),
        ("Iron", land.ground_of(tiles, Ground.IRON), DEPOSITS[Needs.IRON][1], "tiles"),
        ("Oil", land.ground_of(tiles, Ground.OIL), DEPOSITS[Needs.OIL][1], "tiles"),
        ("Farmland", land.ground_of(tiles, Ground.OASIS), FERTILE_TILES, "tiles"),
        ("Groves", land.trees(tiles), 3, "trees"),
        ("Herds", tiles.cover == Cover.HERD.value, 2, "animals"),
    )
    lines = [f"Keep: ({keep.x}, {keep.y}). Tiles are (x, y); distances are straight from the keep."]
    for name, mask, least, unit in resources:
        found = [patch for patch in land.patches(tiles, mask, keep) if patch.tiles >= least]
        lines.append(f"{name}:" if found else f"{name}: none")
        lines += [
            f"- ({p.centre.x}, {p.centre.y}), {distance(p.centre, keep)} away, "
            f"{p.tiles} {unit}, x {p.low.x}-{p.high.x}, y {p.low.y}-{p.high.y}"
            for p in found[:MOST_PATCHES]
        ]
        if len(found) > MOST_PATCHES:
            lines.append(f"- and {len(found) - MOST_PATCHES} further off")
    return "\n".join([*lines, _KEY])


def _chart(tiles: TileMap, keep: Tile, camera: Camera | None) -> bytes:
    from PIL import Image, ImageDraw  # only a game that asks for the chart pays for the import

    cells = np.where(tiles.cover == Cover.TREE.value, np.uint8(_TREE), tiles.ground)
    cells[tiles.structure != 0] = _BUILT
    scale = max(1, CHART_PIXELS // max(cells.shape))
    image = Image.fromarray(cells.repeat(scale, 0).repeat(scale, 1))
    image.putpalette([level for colour in (*_COLOURS.values(), *_MARKS) for level in colour])
    pen, area = ImageDraw.Draw(image), tiles.area

    def at(tile: Tile) -> tuple[int, int]:
        return (tile.x - area.low.x) * scale, (tile.y - area.low.y) * scale

    for number in range(0, max(area.high), GRID_TILES):
        x, y = at(Tile(number, number))
        for line, label in (
            ((x, 0, x, image.height), (x + 2, 0)),
            ((0, y, image.width, y), (2, y)),
        ):
            if min(line) >= 0:
                pen.line(line, _LINE)
                pen.text(label, str(number), _VIEW)
    if camera:
        right, bottom = layout.WIDTH, layout.WORLD_BOTTOM
        corners = ((0, 0), (right, 0), (right, bottom), (0, bottom), (0, 0))
        pen.line([at(to_tile(camera, *corner)) for corner in corners], _VIEW, 2)
    pen.circle(at(keep), 4 * scale, _KEEP)
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()
