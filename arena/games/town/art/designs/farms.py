"""Farms, at each stage of their crop, and the hunter's post."""

import itertools

from arena.games.town.art.designs import props
from arena.games.town.art.designs.goods import icon
from arena.games.town.art.designs.nature import foliage
from arena.games.town.art.designs.people import cow
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour, Finish, dim
from arena.games.town.art.pen.sketch import Sketch, project
from arena.games.town.art.pen.solids import (
    Block,
    beam,
    box,
    gable_roof,
    lathe,
    plot,
    post,
    yard,
)
from arena.games.town.art.pen.sprites import sketched
from scorer.goods import Good

RIPE = 4  # the last stage
WHEAT_COLOURS = ((124, 160, 66), (116, 170, 64), (150, 180, 66), (204, 190, 74), (236, 196, 92))


def _farmhouse(s: Sketch, good: Good, walls: Finish, roof: Finish) -> None:
    house = box(s, walls, Block(0.5, 0.5, 2.8, 2.4, 1.35))
    props.door(s, house, "left", size=0.9)
    props.windows(s, house, "right", 0.55, 0.5)
    gable_roof(s, roof, walls, house, 1)
    props.trade_sign(s, good, (1.65, 1.45, 2.35))


def _crop_row(s: Sketch, colour: Colour, start: float, y: float, height: float) -> None:
    left, right = project((start, y, 0)), project((8.6, y, 0))
    stalks, spread = int((8.6 - start) * 7), s.chance.uniform
    for tone, reach in ((1.04, 1.0), (0.92, 0.72), (0.74, 0.4)):
        tips = []
        for stalk in range(stalks):
            foot = left + (right - left) * stalk / stalks
            tips += [
                foot - 0.68j * height * reach,
                foot + 2.5 - 1j * height * reach * spread(0.9, 1.25),
            ]
        s.fill(dim(colour, tone * spread(0.96, 1.06)), left, *tips, right)


def wheat_farm(s: Sketch, stage: int) -> None:
    yard(s, (160, 120, 76), 9)
    plot(s, c.Material(c.SOIL, 0.5, 99, 0, 0.72), Block(3.4, 0.3, 8.7, 3.3))
    plot(s, c.Material(c.SOIL, 0.5, 99, 0, 0.72), Block(0.3, 3.3, 8.7, 8.8))
    _farmhouse(s, Good.WHEAT, c.ADOBE, c.THATCH)
    for row in range(17):
        y = 0.6 + row / 2
        _crop_row(s, WHEAT_COLOURS[stage], 3.5 if y < 3.4 else 0.4, y, 4 + stage * 4.5)


def hops_farm(s: Sketch, stage: int) -> None:
    yard(s, (140, 104, 66), 9)
    _farmhouse(s, Good.HOPS, c.WHITEWASH, c.planks((104, 122, 70)))
    for y in (0.9, 2.7, 4.5, 6.3, 8.1):
        xs = [x for x in (0.9, 2.35, 3.8, 5.25, 6.7, 8.15) if x > 3 or y > 3]
        plot(s, dim(c.SOIL, 0.85), Block(xs[0] - 0.4, y - 0.3, 8.6, y + 0.3))
        beam(s, c.CREAM, 1.2, (xs[0], y, 2.1), (xs[-1], y, 2.1))
        for x in xs:
            post(s, c.CUT_WOOD, x, y, 2.25, 3.5)
            for turn in range(2 + stage * 3 // 2):
                leaf = project((x, y, 0.2 + turn * 0.25)) + (3 if turn % 2 else -3)
                s.oval(dim(c.LEAF, 0.9 + turn % 2 * -0.2), leaf, 7.5, 6.5)
                s.oval((204, 228, 110) if stage == RIPE else c.LAWN, leaf - 2 - 2j, 3.5)


def _apple_tree(s: Sketch, stage: int) -> None:
    post(s, c.TIMBER, 0, 0, 1.1, 8)
    foliage(s, (78, 144, 56), (0, 0, 1.55), 33)
    fruit = ((255, 226, 232), c.PINK, c.LIME, c.ORANGE, (226, 40, 34))[stage]
    for spot in (-20 + 2j, -11 - 16j, 7 - 19j, 20 - 5j, 11 + 12j, -7 + 14j, 0 - 2j):
        s.oval(fruit, project((0, 0, 1.55)) + spot, 2.6 + stage * 0.4)


def apple_orchard(s: Sketch, stage: int) -> None:
    yard(s, (120, 164, 70), 10)
    props.fence(s, c.WOOD, (0.2, 9.8), (0.2, 0.2), (9.8, 0.2))
    _farmhouse(s, Good.APPLES, c.BOARDS, c.THATCH)
    tree = sketched(_apple_tree, stage)
    for x, y in sorted(itertools.product((1.9, 5, 8.1), repeat=2), key=sum)[1:]:
        s.cast_round((x, y, 1.3), 0.8)
        s.paste(tree, project((x, y, 0)), s.chance.uniform(1.05, 1.2))
    props.basket(s, Good.APPLES, 6.6, 9.2)
    props.fence(s, c.WOOD, (0.2, 9.8), (9.8, 9.8), (9.8, 0.2))


def dairy_farm(s: Sketch, stage: int) -> None:
    yard(s, (132, 172, 76), 10)
    props.fence(s, c.WHITE, (0.2, 9.8), (0.2, 0.2), (9.8, 0.2))
    red = c.planks((178, 58, 46))
    barn = box(s, red, Block(0.6, 0.6, 4, 3.4, 1.7))
    props.door(s, barn, "left", size=1.3)
    gable_roof(s, c.tiling((140, 134, 130)), red, barn, 1.3, "y")
    props.trade_sign(s, Good.CHEESE, (2.3, 2.6, 3))
    props.haystack(s, 5.4, 1.4, 0.8)
    box(s, c.BOARDS, Block(1, 6, 1.6, 8, 0.35), c.WATER)
    for x, y, facing in ((7.4, 3.8, -1), (4, 6, 1), (7.2, 7.6, 1))[: stage * 3 // RIPE]:
        s.cast_round((x, y, 0.3), 0.6)
        s.paste(sketched(cow, facing), project((x, y, 0)), 1.4)
    props.fence(s, c.WHITE, (0.2, 9.8), (9.8, 9.8), (9.8, 0.2))


def hunters_post(s: Sketch) -> None:
    yard(s, c.DUST, 3)
    for lean in (-0.2, 0.2):
        beam(s, c.TIMBER, 3, (1.1, 1.3, 1.9), (1.1 + lean, 1.3 - lean, 2.7))
    lathe(s, c.Material((190, 140, 88), 0.7, 0.5, 0.16, 0.8), 1.1, 1.3, (1.05, 0), (0.06, 2.2))
    s.patch(c.BLACK, (1.1, 2.35, 0), (1.8, 2.1, 0), (1.3, 1.75, 1.1))
    for y in (0.7, 2.7):
        post(s, c.TIMBER, 2.65, y, 1.35, 4)
    beam(s, c.WOOD, 4, (2.65, 0.5, 1.3), (2.65, 2.9, 1.3))
    for y in (1.2, 2.1):
        icon(s, Good.MEAT, project((2.65, y, 0.85)), 0.7)
