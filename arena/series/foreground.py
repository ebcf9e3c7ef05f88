"""A series as the user's foreground job: progress, Ctrl-C, the last lines and the exit code."""

from collections.abc import Iterable, Iterator

import trio

from actors.endings import Outcome
from arena.record.prose import figures_line, spend_line
from arena.record.state import Json
from arena.record.summary import Summary
from arena.runs.foreground import play_with_progress, raised_limit, resume_command, until_stopped
from arena.runs.playing import OpenRun
from arena.series.attempts import Attempt, is_done
from arena.series.playing import Series
from arena.terminal import Exit, complain, conclude
from tools.fields import plain


def play_series(series: Series, *, trace: bool, as_json: bool) -> Exit:
    def tell(text: str) -> None:
        complain(text)
        series.folder.log(text)

    async def play(run: OpenRun) -> None:
        number = Attempt(run.folder, run.summary).number
        episode = (run.summary.started.series or {})["episode"]
        name = f"Episode {episode} of {len(series.episodes)}" + f", attempt {number}" * (number > 1)
        tell(f"{name}: {'resumed' if run.summary.attempts else 'started'}")
        try:
            await play_with_progress(run, trace=trace)
        finally:
            for text in (*remarks_of(run.summary), outcome_line(run.summary)):
                tell(f"{name}: {text}")

    complain(f"Folder: {series.folder.path}")
    trio.run(until_stopped, lambda: series.play(play))
    conclude(_brief(series), "\n".join(_lines(series)), as_json=as_json)
    hitch, path = series.hitch, series.folder.path
    if not series.complete:
        raised = raised_limit(hitch.cause, plain(series.config.run)) if hitch else ()
        tell(f"The series is paused. {hitch.detail if hitch else 'It was interrupted.'}")
        complain(f"To continue: {resume_command(path, *raised)}")
        return Exit.RESUMABLE
    if not all(is_done(attempts, series.config) for attempts in series.episodes):
        complain(f"An interview is unfinished. To finish it: {resume_command(path)}")
    return Exit.DONE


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


def costs_of(attempts: Iterable[Attempt]) -> Json:
    """Over every attempt, counting or not. A sum with an unknown part is unknown."""
    spendings = [attempt.summary.spending for attempt in attempts]
    play = [spending.play for spending in spendings]
    after = [account for s in spendings for account in (s.interview, s.reflection)]

    def total(costs: list[float | None]) -> float | None:
        return None if None in costs else sum(filter(None, costs), 0.0)

    return {
        "cost_usd": total([account.cost_usd for account in play]),
        "after_play_cost_usd": total([account.cost_usd for account in after]),
        "estimated_cost_usd": sum(account.estimated_usd for account in (*play, *after)),
    }


def costs_line(costs: Json) -> str:
    names = {
        "cost_usd": "for play",
        "after_play_cost_usd": "for what was asked after play",
        "estimated_cost_usd": "(an estimate) for requests that were cut short",
    }
    shown = (name for name in names if name == "cost_usd" or costs[name] != 0)
    amounts = {n: "unknown" if costs[n] is None else f"${costs[n]:,.4f}" for n in shown}
    return "Cost: " + ", ".join(f"{amount} {names[name]}" for name, amount in amounts.items())


def _brief(series: Series) -> Json:
    return {
        "series_dir": str(series.folder.path),
        "status": "completed" if series.complete else "paused",
        "episodes": [attempt.summary.brief(attempt.folder) for attempt in series.latest],
        **costs_of(attempt for attempts in series.episodes for attempt in attempts),
    }


def _lines(series: Series) -> Iterator[str]:
    summaries = [attempt.summary for attempt in series.latest]
    for number, summary in enumerate(summaries, 1):
        yield f"Episode {number}: {outcome_line(summary)}"
    if series.complete and series.config.series.learning and len(summaries) > 1:
        first, last = summaries[0].score, summaries[-1].score
        if first and last:
            yield f"From the first episode to the last: {last.total - first.total:+.1f}"
    yield costs_line(_brief(series))
    yield f"Folder: {series.folder.path}"
