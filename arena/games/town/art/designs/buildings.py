"""Which design draws each kind of building, and how its state picks among its pictures."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from arena.games.town.art.designs import (
    bad_things,
    castle,
    farms,
    food,
    good_things,
    industry,
    town,
    workshops,
)
from arena.games.town.art.designs.effects import freeze
from arena.games.town.art.designs.piles import FULL, pile
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour
from arena.games.town.art.pen.sketch import Sketch, project
from arena.games.town.art.pen.sprites import sketched
from arena.games.town.scene import Standing
from scorer.goods import FOODS, Good
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.catalogue import Kind


class Design(NamedTuple):
    draw: Callable[[Sketch, int], None]  # given the number of a look
    colour: Colour  # on the minimap, and in the flat view
    look: Callable[[Standing, int], int] = lambda standing, step: 0  # given the step of animation
    best: int = 0  # the look that the menu shows
    moves: bool = False  # while it is busy, its look depends on the step


def _still(draw: Callable[[Sketch], None], colour: Colour) -> Design:
    return Design(lambda sketch, look: draw(sketch), colour)


def _varied(draw: Callable[[Sketch, int], None], colour: Colour, variants: int) -> Design:
    return Design(draw, colour, lambda standing, step: standing.id % variants)


def _farm(draw: Callable[[Sketch, int], None], colour: Colour) -> Design:
    return Design(draw, colour, lambda farm, step: farm.growth * farms.RIPE // 100, farms.RIPE)


def _foods_in_store(granary: Standing, step: int) -> int:
    return sum(1 << FOODS.index(good) for good, units in granary.stock if good and units)


def _blocks_cut(quarry: Standing, step: int) -> int:
    return min(industry.QUARRY_BLOCKS, (sum(units for _, units in quarry.stock) + 1) // 2)


def _sails(mill: Standing, step: int) -> int:
    return (step + mill.id) % food.SAIL_PHASES if mill.busy else 0


DESIGNS: Mapping[Kind, Design] = {
    kinds.KEEP: _still(castle.keep, c.TEAL),
    kinds.SIGNPOST: _still(castle.signpost, c.WHITE),
    kinds.ARMORY: _still(castle.armory, c.GREY),
    kinds.STOCKPILE: _still(castle.stockpile, c.WOOD),
    kinds.GRANARY: Design(castle.granary, c.STRAW, _foods_in_store, 2 ** len(FOODS) - 1),
    kinds.WOODCUTTER: _still(industry.woodcutter, c.TIMBER),
    kinds.QUARRY: Design(industry.quarry, c.WHITE, _blocks_cut, industry.QUARRY_BLOCKS),
    kinds.OX_TETHER: _still(industry.ox_tether, c.HIDE),
    kinds.IRON_MINE: _still(industry.iron_mine, c.RUST),
    kinds.PITCH_RIG: _still(industry.pitch_rig, c.BLACK),
    kinds.MARKETPLACE: _still(industry.marketplace, c.RED),
    kinds.HUNTERS_POST: _still(farms.hunters_post, c.HIDE),
    kinds.DAIRY_FARM: _farm(farms.dairy_farm, c.LIME),
    kinds.APPLE_ORCHARD: _farm(farms.apple_orchard, c.LEAF),
    kinds.WHEAT_FARM: _farm(farms.wheat_farm, c.GOLD),
    kinds.HOPS_FARM: _farm(farms.hops_farm, c.PINE),
    kinds.HOVEL: _varied(town.hovel, c.HIDE, len(town.HOVEL_CLOTHS)),
    kinds.CHAPEL: _still(town.chapel, c.BLUE),
    kinds.CHURCH: _still(town.church, c.BLUE),
    kinds.CATHEDRAL: _still(town.cathedral, c.BLUE),
    kinds.APOTHECARY: _still(town.apothecary, c.LAWN),
    kinds.WELL: _still(town.well, c.WATER),
    kinds.WATER_POT: _still(town.water_pot, c.WATER),
    kinds.FLETCHER: _still(workshops.fletcher, c.IRON),
    kinds.POLETURNER: _still(workshops.poleturner, c.IRON),
    kinds.BLACKSMITH: _still(workshops.blacksmith, c.IRON),
    kinds.TANNER: _still(workshops.tanner, c.IRON),
    kinds.ARMORER: _still(workshops.armorer, c.IRON),
    kinds.BAKERY: _varied(food.bakery, (204, 110, 66), food.BAKERY_VARIANTS),
    kinds.MILL: Design(food.mill, c.CREAM, _sails, moves=True),
    kinds.BREWERY: _still(food.brewery, c.PURPLE),
    kinds.INN: _still(food.inn, c.PURPLE),
    kinds.GALLOWS: _still(bad_things.gallows, c.DARK),
    kinds.CESSPIT: _still(bad_things.cesspit, c.DARK),
    kinds.STOCKS: _still(bad_things.stocks, c.DARK),
    kinds.BURNING_STAKE: _still(bad_things.burning_stake, c.DARK),
    kinds.DUNGEON: _still(bad_things.dungeon, c.DARK),
    kinds.STRETCHING_RACK: _still(bad_things.stretching_rack, c.DARK),
    kinds.GIBBET: _still(bad_things.gibbet, c.DARK),
    kinds.CHOPPING_BLOCK: _still(bad_things.chopping_block, c.DARK),
    kinds.DUNKING_STOOL: _still(bad_things.dunking_stool, c.DARK),
    kinds.MAYPOLE: _still(good_things.maypole, c.PINK),
    kinds.DANCING_BEAR: _still(good_things.dancing_bear, c.PINK),
    kinds.SHRUB_GARDEN: _still(good_things.shrub_garden, c.PINK),
    kinds.TOWN_GARDEN: _still(good_things.town_garden, c.PINK),
    kinds.LARGE_GARDEN: _still(good_things.large_garden, c.PINK),
    kinds.STATUE: _still(good_things.statue, c.PINK),
    kinds.SHRINE: _still(good_things.shrine, c.PINK),
}


def building(s: Sketch, kind: Kind, look: int) -> None:
    DESIGNS[kind].draw(s, look)


def portrait(s: Sketch, kind: Kind) -> None:
    """A building at its best, with all that the map would add to it."""
    building(s, kind, DESIGNS[kind].best)
    if kind is kinds.STOCKPILE:
        for (x, y), good in zip(
            kinds.PILE_OFFSETS, (Good.WOOD, Good.STONE, Good.WHEAT), strict=False
        ):
            s.paste(sketched(pile, good, FULL), project((x, y, 0)))
    freeze(s)
