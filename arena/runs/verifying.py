"""Does this record earn what it claims? It shows what the calls earn, not who wrote them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.episode import Episode, replay
from actors.game import Game
from actors.journal.files import Entry
from actors.journal.rehearsal import first_difference
from actors.past import opening
from arena.config import config_from, overridden
from arena.record.state import episode_json, results_json
from arena.record.summary import Summary
from arena.runs.checking import inconsistency
from arena.runs.folders import require_run
from arena.runs.playing import past_of
from arena.runs.reading import read_run
from arena.runs.starting import game_for
from arena.runs.trust import require_trust
from arena.versions import benchmark_of, describe

_STATUSES = ("verified", "checked", "other_version", "failed")
_SHOWS = "That shows what these calls earn, not who wrote them."
# What the first event says of the rules must be what its config really gives.
_RULES = ("title", "budget_ticks", "ticks_per_second", "clock", "replays")
# These name a folder or hold free text, which a copy or the scrub may change.
_NOT_CLAIMS = ("run", "invalid", "unscored", "player", "reading")


@attrs.frozen
class Verdict:
    status: str  # one of _STATUSES
    reason: str

    @property
    def passed(self) -> bool:
        return self.status in ("verified", "checked")

    def brief(self) -> dict[str, Any]:
        return {"verified": self.status == "verified", "status": self.status, "reason": self.reason}


async def verify_run(folder: Path, overrides: Sequence[str] = ()) -> Verdict:
    """Writes nothing there. Raises `BadInput` only if there is nothing to judge, or no way to."""
    require_run(folder)
    try:
        entries, summary = read_run(folder)
        config = config_from(overridden(summary.started.config, overrides))
    except BadInput as error:
        return Verdict("failed", str(error))
    started = summary.started
    require_trust(config, overrides, with_model=False)
    game = game_for(config, started.notes)
    difference = (
        _changed_rule(summary, game)
        or _false_claim(folder, summary)
        or (await _replayed(folder, entries, game) if started.replays else inconsistency(entries))
    )
    ours = benchmark_of(config.plugin.package)
    if difference and not ours.same_rules(started.benchmark):
        return Verdict(
            "other_version",
            f"This run is from another version of the rules: {describe(started.benchmark)}, where "
            f"this Arena has {describe(attrs.asdict(ours))}. Verify it with the Arena that its "
            f"run.json names. Under ours: {difference}",
        )
    return Verdict("failed", difference) if difference else _passed(summary)


def combined(verdicts: Mapping[Path, Verdict]) -> Verdict:
    """Several runs stand as well as the worst of them."""
    folder, worst = max(verdicts.items(), key=lambda item: _STATUSES.index(item[1].status))
    if len(verdicts) == 1:
        return worst
    if worst.status == "verified":
        return Verdict(worst.status, f"All {len(verdicts)} runs replay to their results. {_SHOWS}")
    return Verdict(worst.status, f"{folder}: {worst.reason}")


def _passed(summary: Summary) -> Verdict:
    if not summary.started.replays:
        return Verdict(
            "checked",
            "The record agrees with itself. This game cannot be replayed, so it is not verified.",
        )
    played = (
        "the person's inputs" if summary.started.player == "human" else f"{summary.turns} turns"
    )
    if summary.result is None:
        return Verdict("verified", f"All {played} so far replay. It has no result.")
    return Verdict(
        "verified",
        f"All {played} replay to the recorded inputs, state and result. {_SHOWS}",
    )


def _changed_rule(summary: Summary, game: Game[Any]) -> str | None:
    stated, real = (
        {name: getattr(event, name) for name in _RULES}
        for event in (summary.started, opening(game, "", ""))
    )
    return first_difference(stated, real)


def _false_claim(folder: Path, summary: Summary) -> str | None:
    for name, derive in (("episode.json", episode_json), ("results.json", results_json)):
        path = folder / name
        if name == "results.json" and not (summary.result and path.exists()):
            continue
        try:
            claimed = dict(json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError, RecursionError) as error:
            return f"{name} cannot be read: {error}"
        if summary.result is None:  # a killed run's file may lag behind, but must claim nothing
            claims = claimed.get("valid") or claimed.get("score") is not None
            return f"{name} claims a result, but the journal has none." if claims else None
        derived = json.loads(json.dumps(derive(summary, folder.name)))
        for unclaimed in _NOT_CLAIMS:
            claimed[unclaimed] = derived.get(unclaimed)
        if found := first_difference(claimed, derived):
            return f"{name}: {found}"
    return None


async def _replayed(folder: Path, entries: Sequence[Entry], game: Game[Any]) -> str | None:
    return await replay(Episode(game=game, past=past_of(folder, entries), source=None))
