"""interview.json and interview.md."""

import re
from collections.abc import Sequence
from typing import Any

from actors.events import InterviewEnded
from actors.journal.files import FORMAT
from arena.record.summary import Summary


def split_answer(answer: str, titles: Sequence[str]) -> list[str] | None:
    """The text under each heading, or None unless all are there in order."""
    spans, start = [], 0
    for title in titles:
        heading = rf"^[#*_ \t]{{0,12}}(?:\d[.)][*_ \t]{{0,6}})?{re.escape(title)}[*_:?. \t]*\r?$"
        found = re.compile(heading, re.IGNORECASE | re.MULTILINE).search(answer, start)
        if not found:
            return None
        spans.append(found.span())
        start = found.end()
    ends = [begin for begin, _ in spans[1:]] + [len(answer)]
    return [answer[begin:end].strip() for (_, begin), end in zip(spans, ends, strict=True)]


def interview_json(summary: Summary, folder: str) -> dict[str, Any]:
    assert summary.interview is not None
    ended, started, account = summary.interview.event, summary.started, summary.spending.interview
    assert isinstance(ended, InterviewEnded)
    return {
        "format": FORMAT,
        "run": {"id": started.id, "folder": folder, "series": started.series},
        "model": {"name": summary.player, "modelId": started.config["model"].get("id")},
        "scripted": started.player == "script",
        "benchmark": {"name": started.title, "version": started.benchmark.get("version")},
        "map": started.title,
        "status": ended.status,
        "error": ended.error,
        "startedAt": summary.interview_started_at or summary.interview.at,
        "endedAt": summary.interview.at,
        "context": {"compactions": summary.spending.compactions},
        "exchanges": _exchanges(summary) if ended.status == "completed" else [],
        "tokens": account.tokens,
        "cost": account.cost_usd,
        "costSource": account.cost_source,
    }


def interview_markdown(interview: dict[str, Any]) -> str:
    parts = [f"# Interview with {interview['model']['name']}"]
    if interview["scripted"]:
        parts.append("The player is a script, and these are its fixed answers.")
    if interview["error"]:
        parts.append(f"The interview {interview['status']}: {interview['error']}")
    for exchange in interview["exchanges"]:
        question = "\n".join(f"> {line}" for line in exchange["question"].splitlines())
        parts += [f"## {exchange['title']}", question, exchange["answer"]]
    return "\n\n".join(parts) + "\n"


def _exchanges(summary: Summary) -> list[dict[str, Any]]:
    assert summary.result is not None
    questions, replies = summary.result.questions, summary.interview_replies
    reply, account = replies[-1], summary.spending.interview
    exchanges: list[dict[str, Any]]
    if answers := split_answer(reply.text, [title for title, _ in questions]):
        exchanges = [
            {"title": title, "question": question, "answer": answer}
            for (title, question), answer in zip(questions, answers, strict=True)
        ]
    else:
        asked = "\n\n".join(f"{title}: {question}" for title, question in questions)
        exchanges = [
            {"title": "All questions", "question": asked, "answer": reply.text, "unsplit": True}
        ]
    exchanges[0] |= {
        "thinking": reply.thinking or None,
        "refusedTools": [call.name for earlier in replies for call in earlier.calls],
        "stopReason": reply.stop_reason,
        "tokens": account.tokens,
        "seconds": account.inference_ms / 1000,
    }
    return exchanges
