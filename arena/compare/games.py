"""Runs, as far as a comparison cares."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput, Outcome
from arena.record.summary import Summary
from arena.runs.folders import runs_in
from arena.runs.parallel import map_runs
from arena.runs.playing import MAY_CHANGE
from arena.runs.reading import naming_damage, read_run
from arena.versions import comparable_version

# Settings of a model that do not make it another player.
_BESIDE_THE_POINT = (*MAY_CHANGE["model"], "prices", "cache_ttl")


@attrs.frozen(order=True)
class Terms:
    """Games compare only if all of this is equal."""

    game: str
    version: str
    clock: str
    measure: str  # the scale; or, for games that are off it, net worth at their length


@attrs.frozen(kw_only=True)
class Played:
    terms: Terms
    player: str
    settings: dict[str, Any]  # that tell it from another player of the same name
    map: str  # with the game's other settings
    seed: str | None
    draw: str  # the episodes of a learning series are one draw: each is shaped by the last
    outcome: Outcome
    value: float | None


def read_games(folders: Sequence[Path]) -> tuple[list[Played], list[str]]:
    """Each run once, however many of the folders hold it; and a note on each that is left out."""
    games: dict[str, Played] = {}
    notes = []
    for found in map_runs(_read_game, runs_in(folders)):
        if isinstance(found, str):
            notes.append(found)
        elif found.ended or found.id not in games:  # a copy may be unfinished
            games[found.id] = found.played
    return list(games.values()), notes


@attrs.frozen
class _Found:
    id: str
    ended: bool
    played: Played


def _read_game(run: Path) -> _Found | str:
    """Or why it is left out."""
    try:
        _, summary = read_run(run)
        if summary.started.forked_from:
            return f"Left out {run}: it is a fork."
        with naming_damage(run):
            return _Found(summary.started.id, summary.result is not None, played_in(summary))
    except BadInput as error:
        return f"Left out {run}: {error}"


def played_in(summary: Summary) -> Played:
    started, ending = summary.started, summary.ending
    game, model = dict(started.config["game"]), started.config.get("model", {})
    kind, seed = str(game.pop("kind")), game.pop("seed", None)
    game.pop("seconds", None)  # the budget says it, whether or not the config did
    measure, value = "", None
    if summary.score:
        measure, value = f"the {summary.score.scale} scale", summary.score.total
    elif summary.scale and summary.scale.unscored:
        worth = summary.stats.get("net_worth")
        what = "no score" if worth is None else "net worth"
        measure = f"{what} after {summary.budget_seconds:,g} game seconds"
        value = worth if ending.outcome is Outcome.VALID else None
    learns = started.notes.playbook is not None
    # A file lies in another folder on each machine.
    setup = {name: _file_name(setting) for name, setting in game.items()}
    return Played(
        terms=Terms(kind, comparable_version(started.benchmark), started.clock, measure),
        player=summary.player + (" with a playbook" if learns else ""),
        settings={name: item for name, item in model.items() if name not in _BESIDE_THE_POINT},
        map=json.dumps([started.title, started.budget_ticks, setup], sort_keys=True),
        seed=None if seed is None else str(seed),
        draw=str(started.series["id"]) if learns and started.series else started.id,
        outcome=ending.outcome,
        value=None if value is None else float(value),
    )


def _file_name(setting: object) -> object:
    return setting.replace("\\", "/").rpartition("/")[2] if isinstance(setting, str) else setting
