"""A comparison in words, and as --json prints it."""

from collections.abc import Iterator
from typing import Any

import attrs

from arena.compare.differences import Comparison, Difference
from arena.compare.games import Terms
from scorer.statistics import CONFIDENCE, POWER, STEADY_DRAWS


def brief(comparison: Comparison) -> dict[str, Any]:
    return {
        **attrs.asdict(comparison.terms),
        "players": [attrs.asdict(tally) for tally in comparison.tallies],
        "differences": [
            {
                **attrs.asdict(difference, filter=attrs.filters.exclude("estimate")),
                "difference": difference.estimate and difference.estimate.mean,
                "interval": difference.estimate and difference.estimate.interval,
                "settled": difference.more_episodes == 0,
            }
            for difference in comparison.differences
        ],
    }


def lines(comparison: Comparison) -> Iterator[str]:
    yield title(comparison.terms)
    width = max(len(tally.player) for tally in comparison.tallies)
    yield f"\n{'':{width}}  {'mean':>9}  scored  model failures  unfinished"
    for tally in comparison.tallies:
        mean = "-" if tally.mean is None else f"{tally.mean:z,.1f}"
        counts = f"{tally.scored:6}  {tally.model_failures:14}  {tally.unfinished:10}"
        yield f"{tally.player:{width}}  {mean:>9}  {counts}"
    for difference in comparison.differences:
        yield "\n" + "\n  ".join(_verdict(difference))
    if any(tally.model_failures for tally in comparison.tallies):
        yield "\nA model failure has no score, so these figures flatter a model that has one."
    if (pairs := len(comparison.differences)) > 1:
        yield f"\nEach interval stands alone: among {pairs}, one is likelier to miss by chance."


def title(terms: Terms) -> str:
    clock = f"{terms.clock.replace('_', ' ')} clock"
    return ", ".join(filter(None, (terms.game, terms.version, clock, terms.measure)))


def _verdict(difference: Difference) -> Iterator[str]:
    first, second, estimate = difference.first, difference.second, difference.estimate
    unit = "map and seed" if difference.paired else "map"
    if estimate is None:
        yield f"{first} and {second} have a score on no {unit} in common."
        return
    interval = estimate.interval
    if estimate.excludes_zero:
        yield f"{first} is better than {second}."
    else:
        yield f"Not settled: {first} against {second}."
    reach = (
        f", {CONFIDENCE:.0%} interval {interval[0]:+,.1f} to {interval[1]:+,.1f}"
        if interval
        else ""
    )
    basis = "paired by map and seed" if difference.paired else "by map (the game has no seed)"
    left_out = f", and {difference.left_out} left out that only one has a score on"
    yield f"Difference {estimate.mean:+,.1f}{reach}"
    yield f"{basis.capitalize()}: {difference.shared} shared{left_out * bool(difference.left_out)}"
    if interval is None:
        yield f"An interval needs {_needed_for_an_interval(difference)}."
    elif difference.more_episodes is None:
        yield "They are too close for any likely number of episodes to settle it."
    elif more := difference.more_episodes:
        where = ", on new seeds" * difference.paired
        yield (
            f"About {more:,} more episodes ({more // 2:,} each{where}) would have an {POWER:.0%} "
            "chance to settle it, if the true difference is this one."
        )


def _needed_for_an_interval(difference: Difference) -> str:
    if not difference.paired:
        return f"two games each on every map, or {STEADY_DRAWS} if the results do not vary"
    if difference.shared < 2:
        return "two maps or seeds"
    return f"{STEADY_DRAWS} maps or seeds when, as here, the difference is the same on each"
