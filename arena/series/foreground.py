"""A series as the user's foreground job: progress, Ctrl-C, the last lines and the exit code."""

from collections.abc import Iterator

import trio

from arena.record.state import Json
from arena.runs.foreground import play_with_progress, raised_limit, resume_command, until_stopped
from arena.runs.playing import OpenRun
from arena.series.attempts import Attempt, is_done
from arena.series.playing import Series
from arena.series.results import costs_line, costs_of, outcome_line, remarks_of
from arena.terminal import Exit, complain, conclude
from tools.fields import plain


def play_series(series: Series, *, trace: bool, as_json: bool) -> Exit:
    def tell(text: str) -> None:
        complain(text)
        series.folder.log(text)

    async def play(run: OpenRun) -> None:
        number = Attempt(run.folder, run.summary).number
        episode = (run.summary.started.series or {})["episode"]
        name = f"Episode {episode} of {len(series.episodes)}"
        if number > 1:
            name += f", attempt {number}"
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


def _brief(series: Series) -> Json:
    return {
        "series_dir": str(series.folder.path),
        "status": series.status,
        "episodes": [attempt.summary.brief(attempt.folder) for attempt in series.latest],
        **costs_of(attempt for attempts in series.episodes for attempt in attempts),
    }


def _lines(series: Series) -> Iterator[str]:
    summaries = [attempt.summary for attempt in series.latest]
    ended = sum(attempt.hitch is None for attempt in series.latest)
    yield f"\n{ended} of {len(series.episodes)} episodes ended."
    for number, summary in enumerate(summaries, 1):
        yield f"  Episode {number}: {outcome_line(summary)}"
    if series.complete and series.config.series.learning and len(summaries) > 1:
        first, last = summaries[0].score, summaries[-1].score
        if first and last:
            yield f"From the first episode to the last: {last.total - first.total:+.1f}"
    yield costs_line(_brief(series))
    yield f"Folder: {series.folder.path}"
