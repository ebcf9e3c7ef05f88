"""From games to each pair of players' difference, with its interval."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from statistics import fmean
from typing import TypeVar

import attrs

from actors.endings import Outcome
from arena.compare.games import Played, Terms
from scorer.statistics import Estimate, difference_of_maps, draws_to_settle, mean_of

T = TypeVar("T")
P = TypeVar("P", bound=Played)
K = TypeVar("K", bound=Hashable)


@attrs.frozen
class Tally:
    player: str
    scored: int
    model_failures: int
    unfinished: int  # stopped, or failed through no fault of the model's
    mean: float | None  # of its map means


@attrs.frozen(kw_only=True)
class Difference:
    """`first` less `second`, where `first` is the one that is ahead."""

    first: str
    second: str
    paired: bool  # by seed; or else only by map
    shared: int  # maps and seeds on which both have a score
    left_out: int  # those on which only one has
    estimate: Estimate | None
    more_episodes: int | None  # in all, half by each


@attrs.frozen
class Comparison:
    terms: Terms
    tallies: list[Tally]
    differences: list[Difference]


def comparisons(games: Sequence[Played]) -> list[Comparison]:
    found = []
    for terms, alike in sorted(grouped(with_scales(games), lambda game: game.terms).items()):
        players = by_player(alike)
        tallies = [_tally(player, own) for player, own in players.items()]
        tallies.sort(key=lambda tally: (tally.mean is None, -(tally.mean or 0), tally.player))
        pairs = itertools.combinations([tally.player for tally in tallies], 2)
        found.append(Comparison(terms, tallies, [_difference(players, *pair) for pair in pairs]))
    return found


def with_scales(games: Sequence[P]) -> Iterator[P]:
    """A game without a result names no scale. It goes beside the others of its map, or its kind."""
    measured = [game for game in games if game.terms.measure]
    by_kind = grouped(measured, lambda game: attrs.evolve(game.terms, measure=""))
    for game in games:
        kind = by_kind.get(game.terms, [])
        near = [other for other in kind if other.map == game.map] or kind
        terms = Counter(other.terms for other in near).most_common(1)
        yield attrs.evolve(game, terms=terms[0][0]) if terms else game


def by_player(games: Sequence[P]) -> dict[str, list[P]]:
    """One model under two sets of settings is two players, named by what differs."""
    players: dict[str, list[P]] = defaultdict(list)
    for name, own in grouped(games, lambda game: game.player).items():
        keys = sorted({key for game in own for key in game.settings})
        differing = [
            k for k in keys if any(g.settings.get(k) != own[0].settings.get(k) for g in own)
        ]
        for game in own:
            words = ", ".join(f"{key} {game.settings.get(key, 'unset')}" for key in differing)
            players[f"{name} ({words})" if words else name].append(game)
    return players


def _tally(player: str, games: Sequence[Played]) -> Tally:
    by_map = grouped(draws_by_layout(games).items(), lambda item: item[0][0])
    means = [fmean(fmean(draws) for _, draws in seeds) for seeds in by_map.values()]
    return Tally(
        player=player,
        scored=sum(game.value is not None for game in games),
        model_failures=sum(game.outcome is Outcome.MODEL_FAILURE for game in games),
        unfinished=sum(not game.outcome.counts for game in games),
        mean=fmean(means) if means else None,
    )


def draws_by_layout(games: Iterable[Played]) -> dict[tuple[str, str | None], list[float]]:
    """The values on each map and seed."""
    values: dict[tuple[str, str | None], dict[str, list[float]]] = defaultdict(dict)
    for game in games:
        if game.value is not None:
            values[game.map, game.seed].setdefault(game.draw, []).append(game.value)
    return {layout: list(map(fmean, draws.values())) for layout, draws in values.items()}


def _difference(players: dict[str, list[Played]], first: str, second: str) -> Difference:
    ours, theirs = draws_by_layout(players[first]), draws_by_layout(players[second])
    shared = [layout for layout in ours if layout in theirs]
    paired = players[first][0].seed is not None
    estimate, more = None, None
    if shared:
        sides = [ours[layout] for layout in shared], [theirs[layout] for layout in shared]
        if paired:  # repeats of a seed share its luck, so they make one draw between them
            estimate = mean_of([fmean(a) - fmean(b) for a, b in zip(*sides, strict=True)])
            pairs = draws_to_settle(estimate, len(shared))
        else:
            estimate = difference_of_maps(*sides)
            pairs = draws_to_settle(estimate, sum(map(len, (*sides[0], *sides[1]))) // 2)
        more = None if pairs is None else 2 * pairs
        if estimate.mean < 0:
            first, second, estimate = second, first, attrs.evolve(estimate, mean=-estimate.mean)
    return Difference(
        first=first,
        second=second,
        paired=paired,
        shared=len(shared),
        left_out=len(ours.keys() ^ theirs.keys()),
        estimate=estimate,
        more_episodes=more,
    )


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
