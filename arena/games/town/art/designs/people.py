"""People and animals. They stand on the origin and face right (1) or left (-1)."""

from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour, dim
from arena.games.town.art.pen.sketch import Sketch
from arena.games.town.art.pen.solids import Block, box
from arena.games.town.art.pen.sprites import sketched
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.catalogue import Kind

STRIDES = (1, 0, -1, 0)
PEASANTS = (
    ((170, 122, 78), c.WHITE),
    ((120, 140, 92), c.CREAM),
    ((188, 104, 84), c.WHITE),
    ((112, 132, 168), c.STRAW),
    (c.CREAM, c.RUST),
)
# A tunic and a headdress for each trade.
OUTFITS: dict[Kind | None, tuple[Colour, Colour]] = {
    kind: outfit
    for outfit, trades in {
        (c.RED, c.DARK): (kinds.WOODCUTTER, kinds.HUNTERS_POST),
        (c.IRON, c.RUST): (kinds.QUARRY, kinds.IRON_MINE, kinds.PITCH_RIG, kinds.OX_TETHER),
        (c.BLUE, c.STRAW): (kinds.WHEAT_FARM, kinds.HOPS_FARM, kinds.APPLE_ORCHARD),
        (c.TEAL, c.WHITE): (kinds.MILL, kinds.DAIRY_FARM, kinds.WELL, kinds.WATER_POT),
        (c.WHITE, c.RED): (kinds.BAKERY,),
        (c.PURPLE, c.CREAM): (kinds.BREWERY, kinds.INN, kinds.APOTHECARY),
        (c.PINE, c.HIDE): (kinds.FLETCHER, kinds.POLETURNER, kinds.TANNER),
        (c.DARK, c.GREY): (kinds.BLACKSMITH, kinds.ARMORER),
        (c.BLACK, c.BLACK): (kinds.CHAPEL, kinds.CHURCH, kinds.CATHEDRAL),
    }.items()
    for kind in trades
}


def person(s: Sketch, outfit: tuple[Colour, Colour], facing: int, stride: int, away: bool) -> None:
    tunic, hat = outfit
    bob = -1j * (stride == 0)
    s.cast_round((0, 0, 0.25), 0.2)
    for side in (-1, 1):
        s.stroke(c.DARK, 3, side * 1.8 - 11j, complex(side * (2 + 2.5 * stride), side * stride))
    s.fill(dim(tunic, 0.62), -4.5 - 27j + bob, 5 - 27j + bob, 7 - 8j, -6.5 - 8j)
    s.fill(tunic, -4 - 26.5j + bob, 2 - 26.5j + bob, 2.5 - 9j, -5.5 - 9j)
    s.stroke(c.DARK, 1.2, -5 - 17j, 5.5 - 17j)
    s.stroke(c.SKIN, 2.2, -3 * facing - 23j, (4 * stride - 3) * facing - 14j)
    s.oval(c.DARK if away else c.SKIN, facing - 30.5j + bob, 4)
    s.orb(hat, -34j + bob, 5.2, 3.4)


def bystander(s: Sketch, at: complex, tunic: Colour, facing: int = 1) -> None:
    s.paste(sketched(person, (tunic, c.WHITE), facing, 0, False), at)


def _beast(s: Sketch, hide: Colour, facing: int, stride: int, legs: float) -> complex:
    """Four legs and a body. Gives the middle of the body."""
    body = complex(0, -legs - 7)
    for hip, swing in ((-9, 1), (12, -1), (-13, -1), (8, 1)):
        foot = complex((hip + 3 * stride * swing) * facing, swing)
        s.stroke(dim(hide, 0.62 + swing * 0.1), 3.6, body + hip * facing, foot)
    s.stroke(dim(hide, 0.6), 1.6, body - 17 * facing - 4j, body - 21 * facing + 9j)
    s.orb(hide, body, 19, 10.5)
    s.cast_round((0, 0, 0.25), 0.44)
    return body


def _cattle(s: Sketch, hide: Colour, facing: int, stride: int) -> complex:
    body = _beast(s, hide, facing, stride, 11)
    head = body + 21 * facing - 2j
    s.stroke(c.WHITE, 2.2, head - 8 - 12j, head - 5 - 6j, head + 5 - 6j, head + 8 - 12j)
    s.orb(dim(hide, 0.9), head, 6.5, 7)
    s.oval((226, 172, 150), head + 2 * facing + 5j, 4, 3)
    return body


def cow(s: Sketch, facing: int) -> None:
    body = _cattle(s, c.WHITE, facing, 0)
    for spot, size in ((-8 - 3j, 6), (6 + 2j, 5), (4 - 7j, 3)):
        s.oval(c.BLACK, body + spot, size, size * 0.75)


def ox(s: Sketch, facing: int, stride: int, laden: bool) -> None:
    body = _cattle(s, (136, 92, 62), facing, stride)
    s.fill(c.RED, body - 6 - 10j, body + 5 - 10j, body + 5 + 1j, body - 6 + 1j)
    if laden:
        box(s, c.CHALK, Block(-0.2, -0.2, 0.2, 0.2, 1.25, 0.85), c.WHITE)


def ox_team(s: Sketch, facing: int, stride: int, laden: bool) -> None:
    ox(s, facing, stride, laden)
    driver = sketched(person, OUTFITS[kinds.OX_TETHER], facing, stride, False)
    s.paste(driver, 36 * facing + 4j)


def camel(s: Sketch, variant: int) -> None:
    hide, facing = (198, 146, 84), 1 if variant % 2 else -1
    body = _beast(s, hide, facing, 0, 22)
    s.orb(hide, body - 9j, 9)
    s.stroke(hide, 6, body + 13 * facing, body + 23 * facing - 3j, body + 25 * facing - 18j)
    s.orb(hide, body + 28 * facing - 19j, 7, 4)


def bear(s: Sketch) -> None:
    """On its hind legs."""
    fur = (104, 62, 36)
    for side in (-1, 1):
        s.stroke(dim(fur, 0.8), 12, side * 7 - 20j, complex(side * 11, min(0, side * 6)))
        s.stroke(fur, 9, side * 10 - 44j, side * 24 - 50j, side * 28 - 64j)
        s.orb(fur, side * 9 - 72j, 4.5)
    s.orb(fur, -32j, 17, 22)
    s.oval(c.WOOD, -29j, 9, 13)
    s.stroke(c.RED, 5, -11 - 51j, 11 - 51j)
    s.orb(fur, -62j, 12, 11)
    s.oval(c.CUT_WOOD, -58j, 5.5, 4.5)
    for spot in (-60j, -5 - 65j, 5 - 65j):
        s.oval(c.BLACK, spot, 1.8)
