"""Town's maps. A name and a seed give the same land on any machine."""

from arena.games.town.economy import Start
from arena.games.town.maps.lands import LANDS
from arena.games.town.maps.noise import Dice
from arena.games.town.maps.sheet import Sheet, Turn
from scorer.reading import Tile
from tools.crusader.facts.catalogue import KEEP
from tools.crusader.facts.maps import MAPS, MapName
from tools.crusader.facts.tiles import Area, Ground

STRAY = 4  # tiles that a feature of a new layout may lie from its standard place, on each axis

# Corners, from the corner of the keep.
YARD = (0, KEEP.side)
GRANARY = (10, 13)
STOCKPILES = ((9, 4), (9, -1), (14, 4), (14, -1))


def generate(name: MapName, seed: int) -> Start:
    """Seed 0 is the standard map. Any other turns it, moves its features and redraws them."""
    facts, land, dice = MAPS[name], LANDS[name], Dice(f"{name}/{seed}")
    turn = Turn()
    if seed:
        turn = Turn(dice.toss()) if land.upright else Turn(dice.toss(), dice.toss(), dice.toss())
    sheet = Sheet(dice, turn, land.corners, STRAY if seed else 0)
    land.draw(sheet)
    tiles, keep = sheet.tiles(), KEEP.corner(sheet.keep)

    def beside_keep(offset: tuple[int, int]) -> Tile:
        return Tile(keep.x + offset[0], keep.y + offset[1])

    tiles.ground[tiles.window(Area.square(beside_keep(YARD), KEEP.side))] = Ground.YARD
    return Start(
        facts=facts,
        seed=seed,
        tiles=tiles,
        keep=keep,
        campfire=KEEP.middle(beside_keep(YARD)),
        granary=beside_keep(GRANARY),
        stockpiles=tuple(map(beside_keep, STOCKPILES[: facts.stockpiles])),
    )
