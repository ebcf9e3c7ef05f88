"""Town's own scale runs from its `idle` game to its `reference` game, on the same layout."""

import contextlib
import json
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import attrs
import filelock
import trio

from actors.endings import Cause, Ended, Outcome
from actors.episode import Episode, run_episode
from actors.events import FinalObservation
from actors.game import Game, Scale
from actors.journal.files import Entry, replace_file
from actors.past import Past, opening
from arena.cache import cache_folder
from arena.reference import comparison_of
from arena.versions import fingerprint
from scorer.reading import Reading
from tools.crusader.briefing.interview import Comparison

STANDARD_GAMES = Path(__file__).with_name("standard-games.json")


def standard_games() -> dict[str, Comparison]:
    """The reference games of seed 0, by map."""
    return {
        name: Comparison(**game) for name, game in json.loads(STANDARD_GAMES.read_bytes()).items()
    }


async def reference_game(game: Game[Reading], map_name: str, seed: int) -> Comparison:
    """Any other layout's two games are played the first time that they are needed."""
    if seed == 0 and map_name in (standard := standard_games()):
        return standard[map_name]
    path = cache_folder("anchors") / f"{fingerprint(__package__)[:16]}-{map_name}-{seed}.json"
    async with _one_at_a_time(path):
        with contextlib.suppress(OSError, ValueError, TypeError):
            return Comparison(**json.loads(path.read_bytes()))
        reference = comparison(await play(game, "idle"), await play(game, "reference"))
        with contextlib.suppress(OSError):
            replace_file(path, json.dumps(attrs.asdict(reference)).encode())
        return reference


def comparison(idle: FinalObservation, reference: FinalObservation) -> Comparison:
    stats = reference.stats
    if (
        stats["net_worth"] <= idle.stats["net_worth"]
        or stats["population"] <= idle.stats["population"]
    ):
        raise Ended(
            Cause.HARNESS_ERROR, "This layout has no scale: `reference` did not beat `idle`."
        )
    return comparison_of("a script", reference, idle.stats["net_worth"])


async def play(game: Game[Reading], script: str, folder: Path | None = None) -> FinalObservation:
    """One whole game by a script, through the ordinary tools and turn rules."""
    results: list[FinalObservation] = []

    def watch(entry: Entry) -> None:
        if isinstance(entry.event, FinalObservation):
            results.append(entry.event)

    async def no_scale(_: Reading | None) -> Scale[Any]:
        return Scale(score=None)

    ending = await run_episode(
        Episode(
            game=attrs.evolve(game, scale=no_scale),
            past=Past([opening(game, script, "script")]),
            source=game.scripts[script](),
            folder=folder,
            watchers=[watch],
        )
    )
    if ending.outcome is not Outcome.VALID:
        raise Ended(Cause.HARNESS_ERROR, f"The scale's `{script}` game failed: {ending.detail}")
    return results[0]


@contextlib.asynccontextmanager
async def _one_at_a_time(path: Path) -> AsyncIterator[None]:
    """Every model of a sweep needs the same two games at the same moment."""
    lock = filelock.FileLock(path.with_suffix(".lock"), blocking=False)
    while True:
        try:
            lock.acquire()
        except filelock.Timeout:
            await trio.sleep(0.2)
            continue
        except OSError:  # a cache that cannot be written only costs time
            pass
        break
    try:
        yield
    finally:
        lock.release()
