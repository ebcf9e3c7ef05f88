"""Does this record earn what it claims? It shows what the calls earn, not who wrote them."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
import trio

from actors.endings import BadInput
from actors.episode import Episode, replay
from actors.game import Game, Scale
from actors.journal.files import Entry
from actors.journal.rehearsal import first_difference
from arena.config import Config, config_from, overridden
from arena.dataset.manifest import MANIFEST, altered_file
from arena.record.summary import Summary
from arena.runs.checking import inconsistency
from arena.runs.claims import changed_briefing, changed_rule, false_claim, wrong_charge
from arena.runs.folders import require_plain, require_run, runs_in
from arena.runs.playing import past_of
from arena.runs.reading import naming_damage, read_run, require_replayable
from arena.runs.starting import game_for
from arena.runs.trust import require_trusted_files, untrusted_files
from arena.versions import benchmark_of, describe

_STATUSES = ("verified", "checked", "other_version", "failed")
_SERIES_TABLE = "series.parquet"
_SHOWS = "That shows what these calls earn, not who wrote them."


@attrs.frozen
class Verdict:
    status: str  # one of _STATUSES
    reason: str

    @property
    def passed(self) -> bool:
        return self.status in ("verified", "checked")

    def brief(self) -> dict[str, Any]:
        return {"verified": self.status == "verified", "status": self.status, "reason": self.reason}


def verify_folder(
    folder: Path, overrides: Sequence[str], tell: Callable[[str], None]
) -> tuple[Verdict, dict[Path, Verdict]]:
    """The verdict on a run, series, sweep or dataset as a whole; and that on each of its runs."""
    runs = runs_in([folder])
    bundles = {path.parent for name in (MANIFEST, _SERIES_TABLE) for path in folder.rglob(name)}
    doubts = [(bundle, doubt) for bundle in sorted(bundles) if (doubt := _doubt_of(bundle))]
    verdicts = {}
    for run in runs:
        tell(f"Verifying {run}")
        verdicts[run] = trio.run(_verify_run, run, overrides)
    return _combined([*verdicts.items(), *doubts]), verdicts


def _doubt_of(bundle: Path) -> Verdict | None:
    """What stands against a bundle, apart from its episodes."""
    if (bundle / MANIFEST).exists() and (difference := altered_file(bundle)):
        return Verdict("failed", difference)
    if not (bundle / _SERIES_TABLE).exists():
        return None
    from arena.dataset import checking  # late: only a bundle needs Arrow

    require_plain(bundle / _SERIES_TABLE)
    try:
        with naming_damage(bundle):
            difference = checking.false_series_row(bundle)
    except checking.EpisodesMissing as missing:
        return Verdict("checked", f"{missing} So that table is not verified.")
    except BadInput as error:
        difference = str(error)
    return Verdict("failed", difference) if difference else None


async def _verify_run(folder: Path, overrides: Sequence[str]) -> Verdict:
    """Writes nothing there. Raises `BadInput` only if there is nothing to judge, or no way to."""
    require_run(folder)
    try:
        entries, summary = read_run(folder)
        require_replayable(folder, entries)
        config = config_from(overridden(summary.started.config, overrides))
    except BadInput as error:
        return Verdict("failed", str(error))
    started = summary.started
    game = _game_of(summary, config, overrides)
    try:
        with naming_damage(folder):
            difference = (
                changed_rule(summary, game)
                or changed_briefing(summary, game)
                or wrong_charge(entries, summary, config.model)
                or false_claim(folder, summary)
                or _in_tables(folder, summary)
            )
    except BadInput as error:
        return Verdict("failed", str(error))
    difference = difference or await _in_play(folder, entries, summary, game)
    ours = benchmark_of(config.plugin.package)
    if difference and not ours.same_rules(started.benchmark):
        return Verdict(
            "other_version",
            f"This run is from another version of the rules: {describe(started.benchmark)}, where "
            f"this Arena has {describe(attrs.asdict(ours))}. Verify it with the Arena that its "
            f"run.json names. Under ours: {difference}",
        )
    return Verdict("failed", difference) if difference else _passed(summary)


def _combined(verdicts: Sequence[tuple[Path, Verdict]]) -> Verdict:
    """Several runs stand as well as the worst of them."""
    folder, worst = max(verdicts, key=lambda item: _STATUSES.index(item[1].status))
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


def _game_of(summary: Summary, config: Config, overrides: Sequence[str]) -> Game[Any]:
    """A game that is not replayed may do without a file of the stranger's, such as a build file."""
    notes = summary.started.notes
    if not summary.started.replays and (unknown := untrusted_files(config, overrides)):
        table = {key: value for key, value in config.tables()["game"].items() if key not in unknown}
        with contextlib.suppress(BadInput):
            game = game_for(config_from({"game": table}), notes)
            if not (changed_rule(summary, game) or changed_briefing(summary, game)):
                return game
    require_trusted_files(config, overrides)
    return game_for(config, notes)


def _in_tables(folder: Path, summary: Summary) -> str | None:
    if not any(folder.glob("*.parquet")):
        return None
    from arena.dataset.checking import false_row  # late: only a bundle needs Arrow

    return false_row(folder, summary)


async def _in_play(
    folder: Path, entries: Sequence[Entry], summary: Summary, game: Game[Any]
) -> str | None:
    if not summary.started.replays:
        return inconsistency(entries) or _in_anchors(summary, await game.scale(None))
    scales: list[Scale[Any]] = []

    async def noting_the_scale(first: Any) -> Scale[Any]:
        scales.append(await game.scale(first))
        return scales[-1]

    watched = attrs.evolve(game, scale=noting_the_scale)
    difference = await replay(Episode(game=watched, past=past_of(folder, entries), source=None))
    return difference or (_in_anchors(summary, scales[0]) if scales else None)


def _in_anchors(summary: Summary, scale: Scale[Any]) -> str | None:
    """A site works out from them the score of a game that failed in its last seconds."""
    recorded = summary.scale and summary.scale.anchors
    return first_difference({"anchors": recorded}, {"anchors": scale.anchors}) if recorded else None
