"""Whether the user's own save is the benchmark's start, and the games that set the scale."""

import collections

from arena.games.crusader.settings import CrusaderSettings
from scorer.goods import FOODS, Good
from scorer.reading import Reading
from scorer.score import CRUSADER_BENCH_ANCHORS
from tools.crusader.facts.catalogue import GRANARY, KEEP, PILE_OFFSETS, STOCKPILE, kind_of
from tools.crusader.facts.maps import MapFacts, MapName
from tools.crusader.facts.rules import MONTHS
from tools.crusader.kit import Comparison

# A save is made by hand, some moments into a running game. These allow for that and no more.
MONTHS_LATE = 1
GOLD_SLACK = 10
GOODS_SLACK = 5  # the price of the granary, and the doubt in the desert's wood
FOOD_SLACK = 10


def off_scale(first: Reading, gold_owed: int, settings: CrusaderSettings) -> str | None:
    """Why a game from this start has no score, if it has none."""
    found = "; ".join(differences(first, gold_owed, settings.facts))
    return (
        f'the save "{settings.save_name}" is not the benchmark\'s start: {found}.'
        if found
        else None
    )


def differences(first: Reading, gold_owed: int, facts: MapFacts) -> list[str]:
    """What keeps this start off the scale. Goods that are still to be delivered count as held."""
    found = []
    months_late = 12 * (first.year - facts.year) + first.month - facts.month
    if not 0 <= months_late <= MONTHS_LATE:
        date, due = f"{MONTHS[first.month]} {first.year}", f"{MONTHS[facts.month]} {facts.year}"
        found.append(f"the date is {date}, not {due}")
    if abs(first.gold + gold_owed - facts.gold) > GOLD_SLACK:
        found.append(f"it has {first.gold + gold_owed:,} gold, not {facts.gold:,}")
    for good in Good:
        has, wanted = first.stock(good) + first.owed.get(good, 0), facts.goods.get(good, 0)
        slack = FOOD_SLACK if good in FOODS else GOODS_SLACK
        if abs(has - wanted) > (slack if wanted else 0):
            found.append(f"it has {has} {good}, not {wanted}")
    return found + _buildings(first, facts)


def _buildings(first: Reading, facts: MapFacts) -> list[str]:
    def name(type_: int) -> str:
        kind = kind_of(type_)
        return "stockpile pile" if kind is STOCKPILE else kind.name if kind else f"type {type_}"

    has = collections.Counter(name(structure.type) for structure in first.structures)
    piles = len(PILE_OFFSETS) * facts.stockpiles
    wanted = collections.Counter({KEEP.name: 1, GRANARY.name: 1, name(STOCKPILE.type): piles})
    kinds = sorted(kind for kind in has | wanted if has[kind] != wanted[kind])
    return [f"it has {has[kind]} of {kind}, not {wanted[kind]}" for kind in kinds]


def _person(name: MapName, popularity: int, seconds: int, town: str) -> Comparison:
    anchors = CRUSADER_BENCH_ANCHORS[name]
    return Comparison(
        who="a person",
        net_worth=anchors.reference_net_worth,
        population=anchors.reference_population,
        popularity=popularity,
        seconds=seconds,
        town=f"They lived on selling bread, with a church, a cathedral, {town}",
        idle_net_worth=anchors.idle_net_worth,
    )


REFERENCE_GAMES = {
    "oasis": _person(
        "oasis",
        100,
        1998,
        "57 bakeries, 7 mills, 10 wheat farms and bought wheat, 13 iron mines, 10 quarries, 33 ox "
        "tethers and 54 bad things (140% efficiency). They took no tax and gave full rations.",
    ),
    "desert": _person(
        "desert",
        100,
        2013,
        "95 bakeries, 12 mills on bought wheat, 11 inns, 7 iron mines, 13 quarries, 37 ox tethers "
        "and 21 bad things (110% efficiency). They took low taxes and gave no rations.",
    ),
    "sinkhole": _person(
        "sinkhole",
        99,
        2698,
        "161 bakeries, 19 mills, 31 wheat farms, 16 inns, 38 iron mines, 10 quarries, 29 ox "
        "tethers and 105 bad things (130% efficiency). They took no tax and gave half rations.",
    ),
}
