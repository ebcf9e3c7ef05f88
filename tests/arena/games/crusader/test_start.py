"""Which of the user's saves are on the scale."""

import attrs
import pytest

from arena.games.crusader.start import differences
from arena.games.town import maps
from arena.games.town.economy import Economy
from scorer.goods import Good
from scorer.reading import Structure, Tile
from tools.crusader.facts.maps import MAPS, OASIS


def after(name, ticks):
    economy = Economy(maps.generate(name, 0))
    economy.advance(ticks)
    return economy.reading(), economy.owed().get("gold", 0)


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("ticks", [0, 343, 790])
def test_a_save_from_the_first_moments_is_on_the_scale_however_much_has_arrived(name, ticks):
    assert differences(*after(name, ticks), MAPS[name]) == []


@pytest.mark.parametrize(
    "change, said",
    [
        ({"gold": 11}, "it has 1,011 gold, not 1,000"),
        ({"month": 8}, "the date is September 1194, not July 1194"),
        ({"month": 5}, "the date is June 1194, not July 1194"),
        ({"goods": {Good.SWORDS: 1}}, "it has 1 swords, not 0"),
        ({"goods": {Good.STONE: 6}}, "it has 31 stone, not 25"),
    ],
)
def test_each_difference_is_named(change, said):
    first, owed = after("oasis", 0)
    assert differences(attrs.evolve(first, **change), owed, OASIS) == [said]


def test_a_head_start_in_buildings_is_named():
    first, owed = after("oasis", 0)
    built = (*first.structures, Structure(99, 3, Tile(1, 1), 3))
    found = differences(attrs.evolve(first, structures=built), owed, OASIS)
    assert found == ["it has 1 of Woodcutter, not 0"]
