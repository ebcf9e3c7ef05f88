"""A new run whose journal begins as a copy of another's, so that playing it is a resume."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import attrs

from actors import events
from actors.endings import BadInput
from actors.journal.codec import pictures_in
from actors.journal.files import REPLAY, Entry
from actors.journal.rehearsal import STEPS
from actors.model.asking import Purpose
from actors.model.events import Compaction, Pruned, ReasoningDropped, Replied
from arena.config import Tables, config_from, overridden
from arena.runs.folders import create_run_folder
from arena.runs.playing import recorded_config, require_same_rules
from arena.runs.reading import read_run, require_replayable
from arena.runs.starting import first_event, game_for, source_for
from arena.runs.trust import remember, require_trust, require_trusted_files
from arena.textfiles import read_tables

# What the game and the conversation are made of. Requests and attempts stay with the old run.
_INHERITED = (
    *STEPS,
    Replied,
    Compaction,
    Pruned,
    ReasoningDropped,
    events.ScaleChosen,
    events.NotesChanged,
    events.Notified,
)


def fork_run(
    source: Path, turn: int, parent: Path, overrides: Sequence[str], model_from: Path | None = None
) -> Path:
    """Keep the first `turn` turns. With `model_from`, that config's [model] and [run] play on."""
    entries, summary = read_run(source)
    require_replayable(source, entries)
    old = summary.started
    if not old.replays or old.player not in ("model", "script"):
        raise BadInput("Only a model's or a script's run of a game that replays can be forked.")
    before = recorded_config(summary)
    config = config_from(overridden(_with_player(before.tables(), model_from), overrides))
    if config.tables()["game"] != before.tables()["game"]:
        raise BadInput("A fork continues the same game, so [game] cannot change.")
    require_same_rules(config, old.benchmark)
    if model_from:
        require_trusted_files(config, overrides)
    else:
        require_trust(config, overrides, before)
    game = game_for(config, old.notes)
    source_for(config, game)
    kept = _through_turn(entries, turn)
    pictures = {picture.path for entry in kept for picture in pictures_in(entry.event)}
    if missing := sorted(path for path in pictures if not (source / path).is_file()):
        raise BadInput(f"A fork needs the run's pictures, and {source / missing[0]} is missing.")
    remember(config)

    def copy_pictures(folder: Path) -> None:
        (folder / "images").mkdir()
        for path in pictures:
            shutil.copyfile(source / path, folder / path)
        (folder / REPLAY).touch()  # the replay writes it anew

    origin = {"id": old.id, "turn": turn, "player": summary.player}
    started = first_event(config, game, notes=old.notes, forked_from=origin)
    return create_run_folder(parent, started, kept, copy_pictures)


def _with_player(recorded: Tables, path: Path | None) -> Tables:
    if path is None:
        return recorded
    tables = config_from(read_tables(path), path.parent).tables()
    return tables | {"game": recorded["game"]}


def _through_turn(entries: Sequence[Entry], turn: int) -> list[Entry]:
    kept, played = [], None
    for entry in entries:
        event = entry.event
        asked_in_play = isinstance(event, Replied) and event.kind is not Purpose.PREPARATION
        if played == turn and (asked_in_play or isinstance(event, events.FinalObservation)):
            break
        if isinstance(event, events.TurnEnd):
            played = event.turn
        elif isinstance(event, events.HostObservation) and played is None:
            played = 0
        if isinstance(event, _INHERITED):
            inherited = (
                attrs.evolve(event, inherited=True)
                if isinstance(event, Replied | Compaction)
                else event
            )
            kept.append(Entry(entry.at, inherited))
    if played != turn:
        has = "no turn yet" if played is None else f"turns 0 to {played}"
        raise BadInput(f"--turn {turn} is not in this run, which has {has}.")
    return kept
