"""From games to leaderboards. What belongs together is as `arena compare` has it."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import attrs

from arena.compare.differences import by_player, draws_by_layout, grouped, with_scales
from arena.compare.games import Terms
from arena.site.values import Card
from scorer.statistics import Estimate, mean_of_maps

ROUNDS = "each map on its own round"


@attrs.frozen(kw_only=True)
class Row:
    player: str
    kind: str
    rank: int | None = None
    overall: Estimate | None  # None until it has a result on every map
    maps: list[Estimate | None]
    scored: int
    failures: int
    cost_usd: float | None  # of a game
    list_prices: bool
    games: list[Card]  # those that count here


@attrs.frozen(kw_only=True)
class Board:
    terms: Terms
    original: bool
    trial: bool
    on_scale: bool
    version: tuple[int, ...]  # the newest on it
    maps: list[tuple[str, str]]  # each one's title and round
    rows: list[Row]
    uneven: bool  # its models have not all played the same seeds


def boards_of(cards: Sequence[Card]) -> list[Board]:
    """Ours before the dataset's, and those that say most first."""
    boards = []
    for origin in grouped(cards, lambda card: card.original).values():
        entered = [card for card in with_scales(origin) if card.counts and not card.barred]
        for kin in grouped(entered, lambda card: attrs.evolve(card.terms, version="")).values():
            # Only a scale makes one map's result comparable with another's.
            on_scale = any(card.on_scale for card in kin)
            for alike in [kin] if on_scale else grouped(kin, lambda card: card.map).values():
                boards += [_board(games, on_scale) for games in _by_version(alike)]
    return sorted(boards, key=_prominence)


def _prominence(board: Board) -> tuple[object, ...]:
    return (
        board.original,
        not any(row.kind == "model" for row in board.rows),
        not board.on_scale,
        board.trial,
        board.terms.version != ROUNDS,
        [-number for number in board.version],
        -max(card.started_at for row in board.rows for card in row.games),
        board.terms,
    )


def _by_version(cards: list[Card]) -> Iterator[list[Card]]:
    """The games of each version; and, if the maps' newest versions differ, those together."""
    yield from grouped(cards, lambda card: card.terms.version).values()
    listed = [card for card in cards if card.version]
    rounds = {
        name: max(own, key=lambda card: card.version or ()).terms.version
        for name, own in grouped(_deciding(listed), lambda card: card.map).items()
    }
    if len(set(rounds.values())) > 1:
        yield [card for card in listed if rounds.get(card.map) == card.terms.version]


def _deciding(cards: list[Card]) -> list[Card]:
    """Models' games say which maps and rounds there are. Nobody else's can unseat them."""
    return [card for card in cards if card.kind == "model"] or cards


def _board(cards: list[Card], on_scale: bool) -> Board:
    maps = dict(sorted({card.map: card for card in _deciding(cards)}.items()))
    cards = [card for card in cards if card.map in maps]
    rows = [
        _row(player, _newest_patches(games), list(maps))
        for own in grouped(cards, lambda card: card.kind).values()
        for player, games in by_player(own).items()
    ]
    rows.sort(
        key=lambda row: (not row.overall, -row.overall.mean if row.overall else 0, row.player)
    )
    first, trial = cards[0], cards[0].version is None
    mixed = any(card.terms != first.terms for card in cards)
    models = [row for row in rows if row.kind == "model" and row.overall]
    return Board(
        terms=attrs.evolve(first.terms, version=ROUNDS) if mixed else first.terms,
        original=first.original,
        trial=trial,
        on_scale=on_scale,
        version=max(card.version or () for card in cards),
        maps=[(card.title, card.terms.version) for card in maps.values()],
        rows=rows if trial else [_ranked(row, models) for row in rows],
        uneven=len({frozenset(draws_by_layout(row.games)) for row in models}) > 1,
    )


def _newest_patches(games: list[Card]) -> list[Card]:
    kept = []
    for own in grouped(games, lambda card: card.map).values():
        newest = max(card.version or () for card in own)
        kept += [card for card in own if (card.version or ()) == newest]
    return kept


def _row(player: str, games: list[Card], maps: list[str]) -> Row:
    draws: dict[str, list[float]] = {name: [] for name in maps}
    for (name, seed), values in draws_by_layout(games).items():
        # Repeats of a seed share its luck, so they make one draw between them.
        draws[name] += values if seed is None else [fmean(values)]
    return Row(
        player=player,
        kind=games[0].kind,
        overall=mean_of_maps(list(draws.values())) if all(draws.values()) else None,
        maps=[mean_of_maps([values]) if values else None for values in draws.values()],
        scored=sum(card.value is not None for card in games),
        failures=sum(card.failed for card in games),
        cost_usd=_cost(games),
        list_prices=any(card.list_prices for card in games),
        games=games,
    )


def _cost(games: list[Card]) -> float | None:
    """Of the games that gave the result, with each map weighed alike, as in the result."""
    games = [card for card in games if card.value is not None] or games
    if any(card.cost_usd is None for card in games):
        return None
    by_map = grouped(games, lambda card: card.map).values()
    return fmean(fmean(card.cost_usd or 0 for card in own) for own in by_map)


def _ranked(row: Row, models: list[Row]) -> Row:
    if row.kind != "model" or not row.overall:
        return row
    ahead = sum(other.overall.mean > row.overall.mean for other in models if other.overall)
    return attrs.evolve(row, rank=ahead + 1)
