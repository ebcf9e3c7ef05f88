"""One of our own runs, or its copy in a bundle. Only the journal is believed."""

import re
from collections.abc import Iterator

import attrs

from actors import events
from actors.endings import Outcome
from actors.model.asking import Purpose
from actors.model.events import Compaction, Replied, RequestFailed
from actors.model.messages import Reply, Said, StopReason
from arena.compare.games import Played, played_in
from arena.record.interview import interview_json
from arena.record.prose import clock_text
from arena.record.summary import KILLED, Summary
from arena.record.timeline import timeline
from arena.runs.reading import read_run
from arena.site.sources import Source
from arena.site.values import FORK, FULL_BUDGET, UNLISTED, Attempt, Card, Json, Story, Transcript
from arena.versions import describe
from scorer.score import Anchors, Score, score
from tools.content import Picture, Text


def read_ours(source: Source) -> Story:
    entries, summary = read_run(source.folder)
    play = _Play(summary.started.ticks_per_second)
    for entry in entries:
        if entry.event is summary.result:
            break
        play.add(entry.event)
    started, ending, scale = summary.started, summary.ending, summary.scale
    earned = summary.score or _score_of_nearly_all(summary)
    return Story(
        card=_card(source, summary, earned),
        ending=None if ending.outcome is Outcome.VALID else ending.detail,
        unscored=scale.unscored if scale else None,
        parts=dict(earned.parts) if earned else {},
        anchors=dict(scale.anchors or {}) if scale else {},
        headline=started.headline,
        final=summary.stats,
        report=summary.report if summary.result else summary.stats,
        timeline=timeline(summary),
        game_seconds=summary.game_seconds,
        budget_seconds=summary.budget_seconds,
        tokens=summary.spending.play.tokens,
        facts=_facts(summary),
        system_prompt=started.system_prompt,
        overview=summary.overview,
        turns=play.transcript.turns,
        interview=_interview(summary),
        notes=dict(_notes(summary)),
        attempts=list(_sittings(summary)),
    )


@attrs.define
class _Play:
    ticks_per_second: float
    transcript: Transcript = attrs.Factory(Transcript)
    _reply: Reply = Reply((), StopReason.STOP)  # it is on record before its turn starts

    def add(self, event: events.Event) -> None:
        transcript = self.transcript
        match event:
            case events.ToolStart():
                transcript.call(event.tool_name, event.args)
            case events.ToolEnd():
                transcript.answer(*_shown(event.result), event.result.is_error)
            case events.TurnStart():
                seconds = event.at.tick / self.ticks_per_second
                transcript.begin(event.turn, seconds, self._reply.thinking, self._reply.text)
            case Replied(kind=Purpose.PREPARATION):
                transcript.begin(0, None, event.message.thinking, event.message.text)
            case Replied(kind=Purpose.GAMEPLAY):
                self._reply = event.message
                if event.message.stop_reason is StopReason.LENGTH:
                    transcript.asides.append("A reply was cut off at its limit, and dropped.")
            case events.HostObservation() | events.HostMessage():
                transcript.tell(*_shown(event.message))
            case RequestFailed():
                transcript.asides.append(f"A request failed: {event.error}")
            case Compaction():
                transcript.asides.append(f"The conversation was compacted to: {event.handoff}")


def _shown(said: Said) -> tuple[str, list[Picture]]:
    text = "\n".join(part.text for part in said.content if isinstance(part, Text))
    return text, [part for part in said.content if isinstance(part, Picture)]


def _nearly_all(summary: Summary) -> bool:
    """Whether the game was read, paused, at 99% of its budget or more."""
    return bool(summary.result) and summary.game_seconds >= FULL_BUDGET * summary.budget_seconds


def _score_of_nearly_all(summary: Summary) -> Score | None:
    anchors = (summary.scale and summary.scale.anchors) or {}
    if not _nearly_all(summary) or anchors.keys() != attrs.fields_dict(Anchors).keys():
        return None
    figures = (summary.stats[name] for name in ("net_worth", "population", "popularity"))
    return score("", Anchors(**anchors), *figures)


def _measured(summary: Summary, earned: Score | None) -> Played:
    """A game without a score is measured by its net worth, or else by its milestones."""
    played = played_in(summary)
    if earned:
        return attrs.evolve(played, value=earned.total)
    name = next((name for name in ("net_worth", "milestones") if name in summary.stats), None)
    if not (name and summary.scale and summary.scale.unscored):
        return played
    whole = played.outcome is Outcome.VALID or _nearly_all(summary)
    value = summary.stats[name] if whole else None
    measure = f"{name.replace('_', ' ')} after {summary.budget_seconds:,g} game seconds"
    terms = attrs.evolve(played.terms, measure=measure)
    return attrs.evolve(played, terms=terms, value=None if value is None else float(value))


def _card(source: Source, summary: Summary, earned: Score | None) -> Card:
    started, account = summary.started, summary.spending.play
    version = tuple(map(int, re.findall(r"\d+", started.benchmark.get("version") or "")))
    unlisted = UNLISTED if version and not source.listed else None  # no dataset lists a trial
    series = started.series or {}
    return Card(
        **attrs.asdict(_measured(summary, earned), recurse=False),
        page=source.page,
        original=False,
        kind=started.player,
        title=started.title,
        version=version or None,
        version_name=describe(started.benchmark),
        on_scale=earned is not None,
        barred=FORK if started.forked_from else unlisted,
        series=str(series["id"]) if "id" in series else None,
        episode=int(series["episode"]) if "episode" in series else None,
        started_at=summary.started_at,
        turns=summary.turns,
        cost_usd=account.cost_usd,
        list_prices=account.cost_source in ("prices", "mixed"),
    )


def _facts(summary: Summary) -> Json:
    started, model = summary.started, summary.started.config.get("model", {})
    of_a_model = {
        "API": model.get("api"),
        "Reasoning": model.get("reasoning"),
        "Reply limit, tokens": model.get("max_tokens"),
        "Compactions": summary.spending.compactions,
        "Thinking time": clock_text(summary.spending.play.inference_ms / 1000),
    }
    return {
        "Clock": started.clock.replace("_", " "),
        "Real time": clock_text(summary.wall_ms / 1000),
        **(of_a_model if started.player == "model" else {}),
        "Tool calls": summary.tool_calls.total(),
        "Tool errors": summary.tool_errors,
        "Ticks lost": summary.ticks_lost or None,
        "Forked at turn": (started.forked_from or {}).get("turn"),
        "Run": started.id,
        "State hash": summary.result and summary.result.state_hash,
    }


def _interview(summary: Summary) -> list[tuple[str, str, str]]:
    exchanges = interview_json(summary, "")["exchanges"] if summary.interview else []
    return [(one["title"], one["question"], one["answer"]) for one in exchanges]


def _notes(summary: Summary) -> Iterator[tuple[str, str]]:
    notes = summary.notes
    yield "Plan", "\n".join(f"{step.step} ({step.status.replace('_', ' ')})" for step in notes.plan)
    yield "Notebook", notes.notebook.text
    yield "Playbook", notes.playbook.text if notes.playbook else ""


def _sittings(summary: Summary) -> Iterator[Attempt]:
    for number, attempt in enumerate(summary.attempts):
        ending = attempt.ended.ending if attempt.ended else KILLED
        label = f"This run, resume {number}" if number else "This run, from its start"
        yield Attempt(label, ending.outcome.value, ending.detail)
