"""One episode of a series or a sweep, played until it has a result or needs the operator."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import attrs

from actors.endings import BadInput, Cause, Ending, Outcome
from actors.events import InterviewEnded
from arena.config import Config
from arena.record.summary import KILLED, Summary
from arena.runs.folders import runs_under
from arena.runs.playing import OpenRun, open_run_under
from arena.runs.reading import read_run


@attrs.frozen
class Attempt:
    """One run. It may have been resumed any number of times."""

    folder: Path
    summary: Summary

    @property
    def number(self) -> int:
        number = (self.summary.started.series or {}).get("attempt")
        return number if isinstance(number, int) else 1

    @property
    def hitch(self) -> Ending | None:
        """Why the episode is not over. An unfinished interview holds nothing up."""
        summary = self.summary
        if summary.result is None:
            return summary.ending
        if summary.started.notes.playbook is None or summary.reflected:
            return None
        ended = summary.attempts[-1].ended
        return ended.ending if ended and not ended.ending.outcome.counts else KILLED


def attempts_in(folder: Path) -> list[Attempt]:
    """The last is the one that counts, or is to go on. Raises `BadInput` if one is damaged.

    An attempt that never got a reply does not displace one that did. What kept it from starting,
    such as a locked screen, may be all that kept the earlier one from resuming.
    """
    found = [Attempt(run.resolve(), read_run(run)[1]) for run in runs_under(folder)]
    own = (attempt for attempt in found if not attempt.summary.started.forked_from)
    return sorted(own, key=_precedence)


def _precedence(attempt: Attempt) -> tuple[int, ...]:
    summary = attempt.summary
    replied = summary.spending.play.replies > 0
    return summary.result is not None, replied, attempt.number, summary.started_at


def is_done(attempts: Sequence[Attempt], config: Config) -> bool:
    """Whether nothing at all is left: not the interview, nor the closing of the record."""
    if not attempts or attempts[-1].hitch:
        return False
    summary = attempts[-1].summary
    assert summary.result is not None
    interview = summary.interview and summary.interview.event
    asked = isinstance(interview, InterviewEnded) and interview.status != "stopped"
    owed = config.run.interview and summary.result.questions and not asked
    # A kill just after the result may have cut the video short, which a replay mends.
    closed = summary.attempts[-1].ended or summary.reflected or summary.interview_started_at
    return bool(closed or not summary.started.replays) and not owed


async def play_out(
    config: Config,
    attempts: list[Attempt],
    start: Callable[[], Path],
    play: Callable[[OpenRun], Awaitable[None]],
) -> Ending | None:
    """Go on from the last of `attempts`, which is kept up to date. Returns the hitch, if any.

    An infrastructure failure gets one more try. That resumes the run, so nothing is paid for
    twice; only a run that proves to be beyond resuming gives way to a new one, from `start`.
    """
    retried, anew = False, not attempts
    try:
        while True:
            turns_before = None if anew else attempts[-1].summary.turns
            folder = start() if anew else attempts[-1].folder
            with open_run_under(config, folder) as run:
                if not anew:
                    attempts.pop()
                attempts.append(Attempt(run.folder, run.summary))
                await play(run)
            hitch = attempts[-1].hitch
            if hitch is None or hitch.outcome is not Outcome.INFRASTRUCTURE:
                return hitch
            anew = run.summary.turns == turns_before and _is_beyond_resuming(run.summary)
            if not anew:
                if retried:
                    return hitch
                retried = True
    except BadInput as error:  # too late to be a refusal: other episodes may have been played
        return Ending(Cause.HARNESS_ERROR, str(error))


def _is_beyond_resuming(summary: Summary) -> bool:
    """Asked once a resume has got nowhere. A game that replays can always be made again."""
    cause = summary.ending.cause
    begun = summary.turns > 0 or summary.ticks > 0
    gone = cause is Cause.GAME_LOST and begun and not summary.started.replays
    return gone or cause is Cause.DIVERGED
