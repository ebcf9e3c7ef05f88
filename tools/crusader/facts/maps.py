"""The three benchmark maps: how each begins, and how long it is played."""

from collections.abc import Mapping
from typing import Literal

import attrs

from scorer.goods import Good

MapName = Literal["oasis", "desert", "sinkhole"]


@attrs.frozen(kw_only=True)
class MapFacts:
    name: MapName
    title: str
    save: str
    seconds: int  # the budget, in game seconds
    month: int  # 0 is January
    year: int
    people: int
    stockpiles: int  # beside the keep, with one granary
    gold: int
    goods: Mapping[Good, int]  # the starting package, in the order in which it is delivered
    paid_in: bool  # or else it arrives over the first half minute, as far as there is room
    land: str


OASIS = MapFacts(
    name="oasis",
    title="Oasis by the Sea",
    save="Oasis by the Sea benchmark start",
    seconds=2000,
    month=6,
    year=1194,
    people=1,
    stockpiles=1,
    gold=1000,
    goods={Good.WOOD: 45, Good.STONE: 25, Good.BREAD: 50},  # 50 wood, less 5 for the granary
    paid_in=False,
    land="A coast with iron ore near the keep, stone further off, palm groves, and one oasis.",
)
DESERT = MapFacts(
    name="desert",
    title="Large Barren Desert",
    save="Large Barren Desert benchmark start",
    seconds=2000,
    month=2,
    year=1172,
    people=1,
    stockpiles=1,
    gold=5000,
    goods={
        Good.MEAT: 55,
        Good.WOOD: 245,
        Good.STONE: 50,
        Good.IRON: 15,
        Good.PITCH: 20,
        Good.ALE: 20,
    },
    paid_in=False,
    land="Open desert with no farmland and no trees. Stone and iron ore lie far from the keep.",
)
SINKHOLE = MapFacts(
    name="sinkhole",
    title="The Sinkhole",
    save="The Sinkhole start",
    seconds=2700,
    month=0,
    year=1181,
    people=5,
    stockpiles=4,
    gold=2000,
    goods={Good.WOOD: 55, Good.STONE: 20, Good.MEAT: 55},
    paid_in=True,
    land="A broad ring of grass and groves round a basin. Iron ore and stone lie in the basin.",
)
MAPS: Mapping[MapName, MapFacts] = {facts.name: facts for facts in (OASIS, DESERT, SINKHOLE)}
