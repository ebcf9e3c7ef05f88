"""Playing a run's folder on from wherever its journal stands. A new run is resumed from line 1."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.episode import Episode, run_episode
from actors.journal.actor import Watcher
from actors.journal.files import REPLAY, Entry, read_lines
from actors.journal.rehearsal import first_difference
from actors.model.endpoint import Endpoint
from actors.past import Past
from actors.recorder.film import Film
from arena.config import Config, config_from, overridden
from arena.record.folder import DerivedFiles
from arena.record.summary import Summary
from arena.runs.folders import locked, require_run
from arena.runs.reading import naming_damage, read_run, require_replayable
from arena.runs.starting import game_for, source_for
from arena.runs.trust import remember, require_trust
from arena.versions import benchmark_of, describe
from tools.fields import plain

# Everything else decides play, so a run keeps it from start to end.
MAY_CHANGE = {
    "run": ("max_cost_usd", "wall_limit_minutes", "interview"),
    "model": (
        *("api_key_env", "first_token_seconds", "silence_seconds"),
        *("max_request_mb", "detect_cut_prompt"),
    ),
}


@attrs.frozen
class OpenRun:
    """A run whose folder this process has locked."""

    folder: Path
    files: DerivedFiles
    episode: Episode | None  # None if nothing is left to do

    @property
    def summary(self) -> Summary:
        return self.files.summary

    async def play(self, watchers: Sequence[Watcher] = (), **changes: Any) -> None:
        """One attempt. `changes` are fields of `Episode`. Cancel it to stop the run."""
        if self.episode:
            await run_episode(
                attrs.evolve(self.episode, watchers=(self.files, *watchers), **changes)
            )


@contextlib.contextmanager
def open_run(
    folder: Path, overrides: Sequence[str] = (), *, trusted: bool = False
) -> Iterator[OpenRun]:
    """Raises `BadInput` if the run cannot go on. `trusted` is for a run that we have just made."""
    with _locked_run(folder) as (entries, summary):
        past, episode = past_of(folder, entries), None
        if _has_more_to_do(past, summary):
            before, config = recorded_config(summary), recorded_config(summary, overrides)
            require_same_rules(config, summary.started.benchmark)
            require_same_play(before, config)
            if not trusted:
                require_trust(config, overrides, before)
                remember(config)
            episode = _episode(folder, config, past, summary)
        yield _opened(folder, entries, summary, episode)


@contextlib.contextmanager
def open_run_under(config: Config, folder: Path) -> Iterator[OpenRun]:
    """The same, for a run of a series or sweep: it plays by their `config`, never by its own."""
    with _locked_run(folder) as (entries, summary):
        require_same_play(recorded_config(summary), config)
        past, episode = past_of(folder, entries), None
        if _has_more_to_do(past, summary):
            require_same_rules(config, summary.started.benchmark)
            episode = _episode(folder, config, past, summary)
        yield _opened(folder, entries, summary, episode)


def recorded_config(summary: Summary, overrides: Sequence[str] = ()) -> Config:
    """With the limits as they were last set."""
    return config_from(overridden(summary.started.config | {"run": summary.limits}, overrides))


def past_of(folder: Path, entries: Sequence[Entry]) -> Past:
    moves = read_lines(folder / REPLAY) if (folder / REPLAY).exists() else ()
    return Past([entry.event for entry in entries], (move for _, move in moves))


def require_same_rules(config: Config, recorded: dict[str, Any]) -> None:
    ours = benchmark_of(config.plugin.package)
    if not ours.same_rules(recorded):
        raise BadInput(
            f"This run was played under other rules: {describe(recorded)}, where this Arena has "
            f"{describe(attrs.asdict(ours))}. Install the Arena that its run.json names."
        )


@contextlib.contextmanager
def _locked_run(folder: Path) -> Iterator[tuple[list[Entry], Summary]]:
    require_run(folder)  # before the lock, which is a file in it
    with locked(folder):
        entries, summary = read_run(folder)
        require_replayable(folder, entries)
        yield entries, summary


def _opened(
    folder: Path, entries: Sequence[Entry], summary: Summary, episode: Episode | None
) -> OpenRun:
    with naming_damage(folder):
        return OpenRun(folder.resolve(), DerivedFiles(folder.resolve(), entries, summary), episode)


def _has_more_to_do(past: Past, summary: Summary) -> bool:
    if past.result is None or past.needs_the_game:
        return True
    owes_playbook = past.started.notes.playbook is not None and not summary.reflected
    owes_interview = summary.limits.get("interview") and past.result.questions
    asked = past.started.player in ("model", "script")
    return asked and bool(owes_playbook or (owes_interview and not past.interviewed))


def require_same_play(recorded: Config, config: Config) -> None:
    if change := first_difference(_fixed(recorded), _fixed(config)):
        allowed = ", ".join(f"{table}.{key}" for table, keys in MAY_CHANGE.items() for key in keys)
        raise BadInput(
            f"A run cannot change {change.split()[0]} half way; only {allowed}. "
            "To play on with another model, use `arena fork`."
        )


def _fixed(config: Config) -> dict[str, Any]:
    return {
        name: {key: value for key, value in table.items() if key not in MAY_CHANGE.get(name, ())}
        for name, table in config.tables().items()
    }


def _episode(folder: Path, config: Config, past: Past, summary: Summary) -> Episode:
    started = past.started
    game = game_for(config, started.notes)
    source = source_for(config, game) if started.player in ("model", "script") else None
    secrets = source.secrets if isinstance(source, Endpoint) else ()
    scripted = started.player == "script"
    name = str(config.model.id) if source else summary.player
    return Episode(
        game=game,
        past=past,
        source=source,
        folder=folder.resolve(),
        film=Film(folder.resolve(), name, scripted, secrets) if config.run.video else None,
        interview=config.run.interview,
        wall_seconds=config.run.wall_limit_minutes * 60 - summary.wall_ms / 1000,
        max_cost_usd=config.run.max_cost_usd,
        limits=plain(config.run),
    )
