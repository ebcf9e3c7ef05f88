"""The 0-100 score: how far a game got from doing nothing towards a reference game."""

from collections.abc import Mapping

import attrs

CRUSADER_BENCH = "crusader-bench"
TOWN = "town"

LAST_RESIDENTS = 4  # nobody leaves a town this small, so doing nothing ends here


@attrs.frozen
class Anchors:
    """The two ends of one map's scale."""

    idle_net_worth: int
    reference_net_worth: int
    reference_population: int


@attrs.frozen
class Score:
    scale: str  # scores compare only within one scale
    parts: Mapping[str, float]

    @property
    def total(self) -> float:
        return sum(self.parts.values())


# From the Crusader Bench method page. The reference is one person's game on each map.
CRUSADER_BENCH_ANCHORS = {
    "oasis": Anchors(1_220, 19_513, 202),
    "desert": Anchors(5_192, 9_984, 250),
    "sinkhole": Anchors(2_195, 41_631, 506),
}


def score(scale: str, anchors: Anchors, net_worth: int, population: int, popularity: int) -> Score:
    gain = (net_worth - anchors.idle_net_worth) / (
        anchors.reference_net_worth - anchors.idle_net_worth
    )
    growth = (population - LAST_RESIDENTS) / (anchors.reference_population - LAST_RESIDENTS)
    return Score(
        scale,
        {
            "net_worth": 80 * max(-1.0, min(gain, 2.0)),
            "population": 10 * min(growth, 1.0),
            "popularity": popularity / 10,
        },
    )
