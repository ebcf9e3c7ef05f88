"""A small flat map for the economy's tests, and a lord with money who builds on any map."""

import attrs
import numpy as np

from arena.games.town.economy import Economy, Start
from scorer.goods import Good
from scorer.reading import Tile
from tools.crusader.facts.catalogue import MARKETPLACE
from tools.crusader.facts.ground import Verdict, count_under, verdicts
from tools.crusader.facts.maps import OASIS
from tools.crusader.facts.tiles import LOW_GROUND, Area, Cover, Extent, Ground, TileMap

SIDE = 120
KEEP_AT, GRANARY_AT, STOCKPILE_AT = Tile(40, 40), Tile(50, 54), Tile(50, 44)
CAMPFIRE, MARKET_AT, SIGNPOST_AT = Tile(43, 50), Tile(30, 30), Tile(110, 5)
# Corners of the patches. Everything south of y = 70 is grass, apart from a strip of scrub.
STONE, IRON, OIL, GRASS, SCRUB = (
    Tile(10, 10),
    Tile(60, 20),
    Tile(70, 20),
    Tile(0, 70),
    Tile(108, 70),
)
POND, GROVE, HERD = Tile(90, 40), Tile(14, 44), Tile(80, 60)


def plain_start(*, seed=0, trees=5, **facts):
    """`facts` replace those of a rich start that is already paid in."""
    ground = np.full((SIDE, SIDE), Ground.EARTH, np.uint8)
    tiles = TileMap(
        origin=Tile(0, 0),
        ground=ground,
        cover=np.zeros_like(ground),
        height=np.full_like(ground, LOW_GROUND),
        structure=np.zeros(ground.shape, np.int16),
        extent=Extent(-SIDE, SIDE, 0, 2 * SIDE),
        signposts=(SIGNPOST_AT,),
        signpost_reach=12,
    )
    for corner, side, kind in (
        (STONE, 14, Ground.STONE),
        (IRON, 8, Ground.IRON),
        (OIL, 4, Ground.OIL),
        (GRASS, SIDE, Ground.OASIS),
        (SCRUB, 50, Ground.SCRUB),
        (POND, 8, Ground.WATER),
        (Tile(40, 47), 7, Ground.YARD),
    ):
        ground[tiles.window(Area.square(corner, side))] = kind
    for i in range(trees):
        tiles.cover[GROVE.y + 2 * (i % 8), GROVE.x - 2 * (i // 8)] = Cover.TREE
    tiles.cover[HERD.y, HERD.x : HERD.x + 2] = Cover.HERD
    rich = {"gold": 100_000, "goods": {Good.WOOD: 48, Good.BREAD: 100}, "people": 10}
    return Start(
        facts=attrs.evolve(OASIS, **{"paid_in": True} | rich | facts),
        seed=seed,
        tiles=tiles,
        keep=KEEP_AT,
        campfire=CAMPFIRE,
        granary=GRANARY_AT,
        stockpiles=(STOCKPILE_AT,),
    )


def plain(**options):
    """An economy on the flat map, with a marketplace."""
    economy = Economy(plain_start(**options))
    assert economy.place(MARKETPLACE, MARKET_AT) is None
    return economy


def stock_up(economy, good, units):
    while economy.reading().stock(good) < units:
        assert economy.buy(good) is None, f"cannot buy {good}"


def sell_all(economy, good, keep=0):
    while economy.reading().stock(good) > keep:
        assert economy.sell(good) is None


def build(economy, kind, corner):
    """Buy the wood if need be. Returns the new building's id."""
    stock_up(economy, Good.WOOD, kind.wood)
    refusal = economy.place(kind, corner)
    assert refusal is None, f"{kind.name} at {corner}: {refusal}"
    return int(economy.tiles.structure[economy.tiles.index(corner)])


def build_near(economy, kind, near, count=1):
    """On the nearest spots that leave a lane all round. Returns the ids."""
    tiles, side = economy.tiles, kind.side
    fits = verdicts(tiles, kind) == Verdict.FITS
    fits[1:, 1:] &= count_under(tiles.structure != 0, side + 2)[:-1, :-1] == 0
    if not kind.needs:
        fits &= count_under(tiles.ground > Ground.OASIS, side) == 0
    rows, columns = np.indices(fits.shape)
    row, column = tiles.index(kind.corner(near))
    gaps = np.where(fits, (rows - row) ** 2 + (columns - column) ** 2, np.inf)
    ids = []
    for _ in range(count):
        row, column = map(int, np.unravel_index(gaps.argmin(), gaps.shape))
        corner = Tile(tiles.origin.x + column, tiles.origin.y + row)
        ids.append(build(economy, kind, corner))
        gaps[tiles.window(Area.around(corner, side))] = np.inf
    return ids
