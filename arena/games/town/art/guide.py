"""The pictures that a model is shown before it plays: the menus, and every building by name."""

import io
import itertools
from collections.abc import Callable, Iterator, Sequence

import pygame
from PIL import Image

from arena.games.town.art.designs import castle, nature, overlays, terrain
from arena.games.town.art.designs.buildings import DESIGNS, portrait
from arena.games.town.art.designs.effects import freeze
from arena.games.town.art.hud.bar import draw_strip
from arena.games.town.art.hud.canvas import IVORY, LEATHER, Canvas, lettering
from arena.games.town.art.hud.trays import draw_tray
from arena.games.town.art.land.dabs import TONES, Coat, colour_of
from arena.games.town.art.pen import palette
from arena.games.town.art.pen.sketch import Sketch, project
from arena.games.town.art.pen.solids import yard
from arena.games.town.art.pen.sprites import Cache, flattened, rasterise, sketched
from tools.content import Picture
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import Box, Tray

RATIO = layout.SCREENSHOT_WIDTH / layout.WIDTH  # things are as large as in a screenshot
SHEET_WIDTH = 1540
MENU: Box = (800, 887, 776, 193)
LARGE = 7  # a building with a side this long or longer is shown at half that size
NAME_SIZE, NAME_ROOM, GAP = 23, 24, 8
JPEG_QUALITY = 85

Exhibit = tuple[str, pygame.Surface]


def guide_pictures() -> tuple[Picture, ...]:
    cache = Cache()
    kinds = sorted(DESIGNS, key=lambda kind: kind.side)
    buildings = [_building(kind) for kind in kinds]
    return (
        _jpeg(_sheet(list(_menus(cache)), LEATHER, cache)),
        _jpeg(_sheet([*buildings, *_land()], palette.SAND, cache)),
    )


def _menus(cache: Cache) -> Iterator[Exhibit]:
    for tray in Tray:
        canvas = Canvas.over(MENU, RATIO * 0.96, cache)
        draw_tray(canvas, tray)
        draw_strip(canvas, demolishing=False)
        yield f"Town tab, then {tray}" if tray in layout.SUBPAGES else f"{tray} tab", canvas.surface


def _picture(sketch: Sketch, scale: float = RATIO) -> pygame.Surface:
    whole = flattened(rasterise(sketch, (scale, scale), shadows=False).layers).surface
    return whole.subsurface(whole.get_bounding_rect())


def _building(kind: Kind) -> Exhibit:
    if kind.side < LARGE:
        return kind.name, _picture(sketched(portrait, kind))
    return f"{kind.name} (half size)", _picture(sketched(portrait, kind), RATIO / 2)


def _ground(s: Sketch, coat: Coat, design: Callable[[Sketch, int], None]) -> None:
    yard(s, colour_of(coat, TONES // 2), 3)
    for variant, (x, y) in enumerate(itertools.product((0.8, 1.5, 2.2), repeat=2)):
        s.paste(sketched(design, variant % 6), project((x, y, 0)))


def _campfire(s: Sketch) -> None:
    castle.campfire(s)
    freeze(s)


def _land() -> Iterator[Exhibit]:
    for name, sketch in (
        ("Oasis grass", sketched(_ground, Coat.GRASS, terrain.tufts)),
        ("Scrub", sketched(_ground, Coat.SCRUB, terrain.dry_tufts)),
        ("Stone", sketched(_ground, Coat.GRAVEL, terrain.slabs)),
        ("Iron ore", sketched(_ground, Coat.ORE, terrain.nuggets)),
        ("Oil", sketched(_ground, Coat.OIL, terrain.slick)),
        ("Campfire", sketched(_campfire)),
        ("Tree", sketched(nature.palm, 0)),
        ("Cactus", sketched(nature.cactus, 1)),
        ("Rock", sketched(nature.rock, 2)),
        ("No access to keep", sketched(overlays.no_entry)),
    ):
        yield name, _picture(sketch)


def _sheet(exhibits: Sequence[Exhibit], paper: palette.Colour, cache: Cache) -> pygame.Surface:
    """Rows of pictures, each with its name below it."""
    rows: list[list[tuple[Exhibit, int]]] = [[]]
    for name, picture in exhibits:
        width = max(picture.width, lettering(name, NAME_SIZE, IVORY).width) + GAP
        if sum(taken for _, taken in rows[-1]) + width > SHEET_WIDTH:
            rows.append([])
        rows[-1].append(((name, picture), width))
    heights = [max(picture.height for (_, picture), _ in row) + NAME_ROOM + GAP for row in rows]
    canvas = Canvas(pygame.Surface((SHEET_WIDTH, sum(heights) + GAP), 0, 32), 1, cache)
    canvas.surface.fill(paper)
    bottom = 0
    for row, height in zip(rows, heights, strict=True):
        bottom += height
        left, spare = 0, min(40, (SHEET_WIDTH - sum(width for _, width in row)) // len(row))
        for (name, picture), width in row:
            middle = left + (width + spare) // 2
            canvas.put(picture, (middle, bottom - NAME_ROOM - picture.height // 2), "center")
            canvas.text(
                name,
                (middle, bottom - NAME_ROOM // 2),
                NAME_SIZE,
                IVORY if paper is LEATHER else palette.BLACK,
            )
            left += width + spare
    return canvas.surface


def _jpeg(sheet: pygame.Surface) -> Picture:
    image = Image.frombuffer("RGB", sheet.size, sheet.get_buffer().raw, "raw", "BGRX", 0, 1)
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return Picture.of(encoded.getvalue(), "image/jpeg")
