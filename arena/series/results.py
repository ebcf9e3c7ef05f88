"""What a series and a sweep both say of their attempts, in words and as JSON."""

from collections.abc import Iterable

from actors.endings import Outcome
from arena.record.prose import figures_line, spend_line
from arena.record.state import Json, status
from arena.record.summary import Summary
from arena.series.attempts import Attempt


def outcome_line(summary: Summary) -> str:
    ending = summary.ending
    if ending.outcome is not Outcome.VALID:
        return f"{ending.outcome.replace('_', ' ')}. {ending.detail}"
    score = f"score {summary.score.total:z.1f}" if summary.score else "valid, with no score"
    figures = figures_line(summary.started.headline, summary.stats)
    return "; ".join(filter(None, (score, figures, spend_line(summary))))


def remarks_of(summary: Summary) -> list[str]:
    """What went wrong without ending the run, such as its video."""
    return [line for remark in summary.remarks for line in remark.strip().splitlines()[-1:]]


def result_of(attempt: Attempt) -> Json:
    summary = attempt.summary
    brief = summary.brief(attempt.folder)
    return {
        **{name: brief[name] for name in ("outcome", "reason", "score", "net_worth", "cost_usd")},
        "run": summary.started.id,
        "folder": attempt.folder.name,
        "status": status(summary),
        "net_worth_growth": _growth(summary),
        "valid": brief["reason"] is None,
        "invalid": brief["reason"] and [brief["reason"]],
    }


def _growth(summary: Summary) -> int | None:
    idle = ((summary.scale and summary.scale.anchors) or {}).get("idle_net_worth")
    return summary.stats["net_worth"] - idle if summary.score and idle is not None else None


def costs_of(attempts: Iterable[Attempt]) -> Json:
    """Over every attempt, counting or not. A sum with an unknown part is unknown."""
    spendings = [attempt.summary.spending for attempt in attempts]
    play = [spending.play for spending in spendings]
    after = [account for s in spendings for account in (s.interview, s.reflection)]
    return {
        "cost_usd": _total([account.cost_usd for account in play]),
        "after_play_cost_usd": _total([account.cost_usd for account in after]),
        "estimated_cost_usd": sum(account.estimated_usd for account in (*play, *after)),
    }


def _total(costs: list[float | None]) -> float | None:
    return None if None in costs else sum(filter(None, costs), 0.0)


def costs_line(costs: Json) -> str:
    """Of what `costs_of` gives."""
    line = f"Cost of play: {_dollars(costs['cost_usd'])}."
    if (after := costs["after_play_cost_usd"]) != 0:
        line += f" Of interviews and playbooks: {_dollars(after)}."
    if estimated := costs["estimated_cost_usd"]:
        line += f" Requests that were cut short may have cost about {_dollars(estimated)} more."
    return line


def _dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:,.4f}"
