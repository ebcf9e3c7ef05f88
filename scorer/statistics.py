"""How sure a mean or a difference is. Every value passed in must be an independent draw."""

import bisect
import math
from collections.abc import Sequence
from statistics import fmean, variance

import attrs
from scipy import special

CONFIDENCE = 0.95
POWER = 0.8  # the chance of a clear answer at which a question counts as settled
# Coarse scores agree by chance, so a few equal draws do not show that there is no spread. This many
# on one side of zero would pass a sign test.
STEADY_DRAWS = 6
MOST_GROWTH = 10_000  # past this many more draws, a difference is too small to chase
# Equal scores that were reached by different sums can differ in their last digits. That is neither
# a spread nor a difference.
PLACES = 9


@attrs.frozen
class Estimate:
    """A mean, with its Student's t interval if the draws show their spread."""

    mean: float
    error: float | None = None  # the standard error
    freedom: float = 0

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.error is None:
            return None
        reach = _critical(self.freedom) * self.error
        return self.mean - reach, self.mean + reach

    @property
    def excludes_zero(self) -> bool:
        interval = self.interval
        return interval is not None and not interval[0] <= 0 <= interval[1]


def mean_of(draws: Sequence[float]) -> Estimate:
    """Of differences between paired games, this is the paired t interval."""
    return _sum_of_means([(1.0, draws)])


def mean_of_maps(maps: Sequence[Sequence[float]]) -> Estimate:
    """The mean of each map's mean. There is no interval until every map has two draws.

    A draw is one seed, with its repeats averaged; or one game, where a game has no seed.
    """
    return _sum_of_means([(1 / len(maps), draws) for draws in maps])


def difference_of_maps(
    first: Sequence[Sequence[float]], second: Sequence[Sequence[float]]
) -> Estimate:
    """For games that share their maps but have no seed to pair them by."""
    sides = ((1 / len(first), first), (-1 / len(second), second))
    return _sum_of_means([(weight, draws) for weight, maps in sides for draws in maps])


def draws_to_settle(estimate: Estimate, draws: int) -> int | None:
    """How many more draws would probably give an interval clear of zero.

    It takes the difference and the spread seen so far to be the true ones, so it is a guide.
    None if there is no spread to go by yet, or no difference worth chasing.
    """
    if estimate.excludes_zero:
        return 0
    if not estimate.error:
        return None
    signal = abs(estimate.mean) / estimate.error

    def settles(more: int) -> bool:
        growth = (draws + more) / draws
        freedom = (estimate.freedom + 1) * growth - 1
        missed = special.nctdtr(freedom, signal * math.sqrt(growth), _critical(freedom))
        return not missed > 1 - POWER  # far out in its tail, scipy gives nan for 0

    more = bisect.bisect_left(range(MOST_GROWTH + 1), True, lo=1, key=settles)
    return more if more <= MOST_GROWTH else None


def _sum_of_means(terms: Sequence[tuple[float, Sequence[float]]]) -> Estimate:
    """Welch and Satterthwaite's rule, which does not take the groups' spreads to be equal."""
    mean = math.fsum(weight * fmean(draws) for weight, draws in terms)
    if any(len(draws) < 2 for _, draws in terms):
        return Estimate(mean)
    parts = [(weight**2 * variance(draws) / len(draws), len(draws) - 1) for weight, draws in terms]
    total = sum(part for part, _ in parts)
    if not round(math.sqrt(total), PLACES):
        mean, steady = round(mean, PLACES) + 0.0, sum(freedom for _, freedom in parts)  # never -0.0
        return Estimate(mean, 0.0, steady) if steady + 1 >= STEADY_DRAWS else Estimate(mean)
    freedom = 1 / sum((part / total) ** 2 / freedom for part, freedom in parts)
    return Estimate(mean, math.sqrt(total), freedom)


def _critical(freedom: float) -> float:
    return float(special.stdtrit(freedom, (1 + CONFIDENCE) / 2))
