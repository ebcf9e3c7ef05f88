"""A recorded game as the 100 of a castle map's scale."""

import hashlib
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.events import FinalObservation
from arena.record.summary import Summary
from arena.runs.folders import require_run
from arena.runs.reading import read_run
from scorer.reading import TICKS_PER_SECOND
from scorer.score import LAST_RESIDENTS
from tools.crusader.briefing.interview import Comparison
from tools.fields import MISSHAPEN

_PLACE = ("map", "seed")  # the settings that make one game comparable with another


@attrs.frozen
class PersonsGame:
    name: str  # for its scale; equal only for the same run with the same result
    comparison: Comparison
    replays: bool


def comparison_of(who: str, result: FinalObservation, idle_net_worth: int) -> Comparison:
    stats, report = result.stats, result.report
    buildings = sorted(report["buildings"].items(), key=lambda item: -item[1])
    return Comparison(
        who=who,
        net_worth=stats["net_worth"],
        population=stats["population"],
        popularity=stats["popularity"],
        seconds=result.at.tick / TICKS_PER_SECOND,
        town=", ".join(f"{count} {name}" for name, count in buildings)
        + f"; {report['taxes']['name'].lower()}, and rations at {report['food']['rations']}",
        idle_net_worth=idle_net_worth,
    )


def persons_game(folder: Path, settings: dict[str, Any]) -> PersonsGame:
    """`settings` is the [game] table that it is to be the reference of."""
    try:
        require_run(folder)
        _, summary = read_run(folder)
        return _as_reference(summary, settings, subject=str(folder))
    except BadInput as error:
        raise BadInput(f"game.reference: {error}") from None
    except MISSHAPEN as error:
        raise BadInput(f"game.reference: {folder} is damaged: {error!r}") from None


def _as_reference(summary: Summary, settings: dict[str, Any], subject: str) -> PersonsGame:
    started, result = summary.started, summary.result
    if started.player != "human":
        raise BadInput(f"{subject} was played by {summary.player}, not with `serve --human`.")
    if summary.scale and summary.scale.unscored:
        raise BadInput(f"{subject} has no score: {summary.scale.unscored}")
    if not (result and result.score and summary.scale and summary.scale.anchors):
        raise BadInput(f"{subject} has no score. It must be a whole game at the map's own budget.")
    for key in _PLACE:
        if (theirs := started.config["game"].get(key)) != settings.get(key):
            raise BadInput(f"{subject} has {key} {theirs}, and this game has {settings.get(key)}.")
    idle_net_worth = summary.scale.anchors["idle_net_worth"]
    comparison = comparison_of("a person", result, idle_net_worth)
    if comparison.net_worth <= idle_net_worth or comparison.population <= LAST_RESIDENTS:
        raise BadInput(f"{subject} did no better than doing nothing, so it makes no scale.")
    digest = hashlib.sha256(f"{started.id} {attrs.astuple(comparison)}".encode()).hexdigest()
    return PersonsGame(f"human-{digest[:8]}", comparison, started.replays)
