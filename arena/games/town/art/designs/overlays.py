"""What the interface lays over the map."""

from arena.games.town.art.designs.buildings import DESIGNS, building, portrait
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.sketch import Sketch, project
from arena.games.town.art.pen.solids import Block, plot
from arena.games.town.art.pen.sprites import Layer, Scale, faded, flattened, rasterise, sketched
from tools.crusader.facts.catalogue import Kind


def no_entry(s: Sketch) -> None:
    s.oval(c.WHITE, 0j, 21)
    s.oval((218, 30, 30), 0j, 18)
    s.stroke(c.WHITE, 7, -12 + 0j, 12 + 0j)


def footprint(s: Sketch, kind: Kind) -> None:
    """A building in the flat view: its tiles, and a small picture to tell it by."""
    area = Block(0, 0, kind.side, kind.side)
    plot(s, c.DARK, area.grown(-0.04))
    plot(s, c.mix(DESIGNS[kind].colour, c.CREAM, 0.35), area.grown(-0.14))
    size = 0.42 if kind.side > 3 else 0.32
    with s.on_floor():
        s.paste(
            sketched(building, kind, DESIGNS[kind].best),
            project((kind.side, kind.side, 0)) * (0.58 - size / 2),
            size,
        )


def _tiles(s: Sketch, side: int) -> None:
    for x in range(side):
        for y in range(side):
            plot(s, c.WHITE, Block(x, y, x + 1, y + 1).grown(-0.04))


def ghost(scale: Scale, kind: Kind, fits: bool) -> Layer:
    """The building in hand, on green tiles where it fits and on red ones where it does not."""
    (tiles,) = rasterise(sketched(_tiles, kind.side), scale).layers
    picture = flattened(rasterise(sketched(portrait, kind), scale).layers)
    colour, tint = ((30, 220, 70), c.WHITE) if fits else ((240, 30, 30), (255, 170, 160))
    return flattened(
        [faded(tiles, colour, 0.6), faded(picture, tint, 0.65), faded(tiles, colour, 0.3)]
    )
