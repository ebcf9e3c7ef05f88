"""What a run says of itself, held against its journal and against the game that it names."""

import json
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.game import Game
from actors.journal.files import Entry
from actors.journal.rehearsal import first_difference
from actors.model.events import Charge, Replied, RequestFailed
from actors.model.settings import ModelSettings
from actors.past import opening
from actors.scrub import PLACEHOLDERS
from arena.record import state
from arena.record.summary import Summary

# What the first event says of the rules must be what its config really gives.
_RULES = ("title", "budget_ticks", "ticks_per_second", "clock", "replays")
# These name a folder or hold free text, which a copy or the scrub may change.
_NOT_CLAIMS = ("run", "invalid", "unscored", "player", "reading")
_TOTALS = ("id", "turns", "tokens", "cost")
_PLACEHOLDER = re.compile("|".join(map(re.escape, PLACEHOLDERS)))


def changed_rule(summary: Summary, game: Game[Any]) -> str | None:
    real = opening(game, "", "")
    return first_difference(
        {name: getattr(summary.started, name) for name in _RULES},
        {name: getattr(real, name) for name in _RULES},
    )


def changed_briefing(summary: Summary, game: Game[Any]) -> str | None:
    """A player that was told more, or other things, has played another benchmark."""
    recorded, real = summary.started, opening(game, "", "")
    if not _is_scrubbed_copy(recorded.system_prompt, real.system_prompt):
        return "The recorded system prompt is not this game's."
    theirs, ours = (
        json.dumps([attrs.asdict(tool) for tool in started.tools], sort_keys=True)
        for started in (recorded, real)
    )
    return None if _is_scrubbed_copy(theirs, ours) else "The recorded tools are not this game's."


def _is_scrubbed_copy(copy: str, original: str) -> bool:
    """The same text, with nothing added. A placeholder of the scrub may stand for any part."""
    first, *later = _PLACEHOLDER.split(copy)
    if not later:
        return copy == original
    rest = original.removeprefix(first)
    for piece in filter(None, later[:-1]):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return original.startswith(first) and rest.endswith(later[-1])


def wrong_charge(entries: Sequence[Entry], summary: Summary, model: ModelSettings) -> str | None:
    """A provider's bill has to be taken as recorded. Any other cost follows from the tokens."""
    player = summary.started.player
    if (player == "model") == (model.api == "scripted"):
        return f'Its player is given as "{player}", but model.api as "{model.api}".'
    for line, entry in enumerate(entries, 1):
        event = entry.event
        if not isinstance(event, Replied | RequestFailed) or getattr(event, "inherited", False):
            continue
        if event.charge.source != "billed":
            stated, due = event.charge.dollars, _due(event.charge, model)
            if stated != due and not (stated and due and math.isclose(stated, due)):
                return f"Event {line} gives a cost of {stated}, but its tokens make {due}."
    return None


def _due(charge: Charge, model: ModelSettings) -> float | None:
    if model.api == "scripted":
        return 0.0
    return model.prices.dollars(charge.usage) if model.prices and charge.usage else None


def false_claim(folder: Path, summary: Summary) -> str | None:
    """The first figure in a derived file that does not follow from the journal."""
    if summary.result is None:  # a killed run's files may lag behind, but must claim nothing
        return _in_file(folder / "episode.json", _unearned_result)
    checks: dict[str, Callable[[state.Json], str | None]] = {
        "episode.json": lambda claimed: _in_result(claimed, state.episode_json(summary, "")),
        "results.json": lambda claimed: _in_result(claimed, state.results_json(summary, "")),
        "run.json": lambda claimed: _in_keys(
            claimed, state.run_json(summary, ""), (*_TOTALS, "costSource", "player", "modelId")
        ),
        "inputs.json": lambda claimed: _in_keys(
            claimed, state.inputs_json(summary), ("systemPrompt", "tools")
        ),
    }
    present = (name for name in checks if name == "episode.json" or (folder / name).exists())
    return next(filter(None, (_in_file(folder / name, checks[name]) for name in present)), None)


def _in_file(path: Path, check: Callable[[state.Json], str | None]) -> str | None:
    try:
        claimed = dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError) as error:
        return f"{path.name} cannot be read: {error}"
    found = check(claimed)
    return found and f"{path.name}: {found}"


def _unearned_result(claimed: state.Json) -> str | None:
    claims = claimed.get("valid") or claimed.get("score") is not None
    return "it claims a result, but the journal has none." if claims else None


def _in_result(claimed: state.Json, derived: state.Json) -> str | None:
    run = claimed["run"] if isinstance(claimed.get("run"), dict) else {}
    keys = [key for key in claimed | derived if key not in _NOT_CLAIMS]
    return _in_keys(claimed, derived, keys) or _in_keys(run, derived["run"], _TOTALS)


def _in_keys(claimed: state.Json, derived: state.Json, keys: Sequence[str]) -> str | None:
    as_written = json.loads(json.dumps(derived))
    return first_difference(
        {key: claimed.get(key) for key in keys}, {key: as_written.get(key) for key in keys}
    )
