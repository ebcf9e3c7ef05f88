"""Two further rules, for spots that the tools choose. A model's own choice is not held to them."""

import itertools

from tools.crusader.facts.catalogue import KEEP
from tools.crusader.siting.lots import Lot, is_farm
from tools.crusader.siting.plot import Plot

KEEP_CLEARANCE = 6  # tiles between the keep and a building without workers


def untidiness(plot: Plot, lot: Lot) -> str | None:
    """The rule that a lot would break."""
    if lot.kind.store or is_farm(lot.kind):
        return None
    keeps = plot.estate.of(KEEP)
    if not lot.kind.workers and any(lot.gap(keep) < KEEP_CLEARANCE for keep in keeps):
        return "near_keep"
    return None if _block_is_small(plot, lot) else "no_lane"


def _block_is_small(plot: Plot, lot: Lot) -> bool:
    """Buildings that touch form a block, which may be two across and two deep."""
    block = [lot]
    for member in block:  # which grows as the members' neighbours are found
        block += [
            other
            for other in plot.neighbours(member)
            if other not in block and not is_farm(other.kind) and other.kind is not KEEP
        ]
        if len(block) > 4:
            return False
    return not any(_in_a_row(three) for three in itertools.combinations(block, 3))


def _in_a_row(lots: tuple[Lot, ...]) -> bool:
    gaps = [one.gaps(other) for one, other in itertools.combinations(lots, 2)]
    return all(across >= 0 for across, _ in gaps) or all(down >= 0 for _, down in gaps)
