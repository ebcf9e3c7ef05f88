"""A run in words: results.md, and the last lines of the terminal."""

from collections.abc import Mapping
from typing import Any

from actors.endings import Outcome
from arena.record.summary import Summary
from scorer.score import Score


def score_line(score: Score) -> str:
    parts = " + ".join(f"{value:z.1f} {_words(name)}" for name, value in score.parts.items())
    return f"Score {score.total:z.1f} on the {score.scale} scale = {parts}"


def figures_line(headline: Mapping[str, str], stats: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{label.lower()} {_cell(stats.get(name))}" for name, label in headline.items()
    )


def spend_line(summary: Summary) -> str:
    account = summary.spending.play
    tokens = "tokens unknown" if account.tokens is None else f"{account.tokens:,} tokens"
    cost = "cost unknown" if account.cost_usd is None else f"${account.cost_usd:,.4f}"
    return f"{tokens}, {cost}"


def clock_text(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def verdict_lines(summary: Summary) -> list[str]:
    ending, account = summary.ending, summary.spending.play
    lost = account.estimated_usd
    played = f"{clock_text(summary.game_seconds)} of {clock_text(summary.budget_seconds)}"
    turns = f", {summary.turns} turns, {spend_line(summary)}"
    lines = [
        f"{summary.started.title}, played by {summary.player}: {_words(ending.outcome)}",
        f"{played} game time{'' if summary.started.player == 'human' else turns}"
        + (f", and about ${lost:,.4f} for requests that were cut short" if lost else ""),
    ]
    if summary.stats:
        lines.append(figures_line(summary.started.headline, summary.stats).capitalize())
    if not ending.outcome.counts:
        lines.append("No score: the run is unfinished.")
    elif ending.outcome is not Outcome.VALID:
        lines.append(f"No score: {ending.detail}")
    elif summary.score:
        lines.append(score_line(summary.score))
    elif summary.scale and summary.scale.unscored:
        lines.append(f"No score: {summary.scale.unscored}")
    return lines


def results_markdown(summary: Summary) -> str:
    assert summary.result is not None
    title, *rest = verdict_lines(summary)
    report = {name: value for name, value in summary.report.items() if name != "reading"}
    groups = {name: value for name, value in report.items() if isinstance(value, Mapping)}
    parts = [f"# {title}", "\n".join(f"- {line}" for line in rest)]
    parts += _table("Final state", {k: v for k, v in report.items() if k not in groups})
    for name, group in groups.items():
        parts += _table(_words(name).capitalize(), group)
    return "\n\n".join(parts) + "\n"


def _table(title: str, rows: Mapping[str, Any]) -> list[str]:
    lines = [f"| {_words(name)} | {_cell(value)} |" for name, value in rows.items()]
    return [f"## {title}", "\n".join(["| | |", "|---|---|", *lines])] if rows else []


def _cell(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{_words(name)} {_cell(item)}" for name, item in value.items())
    if value is None:
        return "unknown"
    return f"{value:,}" if type(value) is int else str(value).replace("|", "\\|")


def _words(name: str) -> str:
    return name.replace("_", " ")
