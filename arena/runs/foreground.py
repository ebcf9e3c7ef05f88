"""A run as the user's foreground job: progress, Ctrl-C, the last lines and the exit code."""

import gc
import math
import signal
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import trio

from actors.endings import Cause
from actors.events import InterviewEnded
from actors.journal.actor import Watcher
from arena.record.prose import verdict_lines
from arena.record.summary import Summary
from arena.runs.playing import OpenRun
from arena.runs.progress import Progress
from arena.terminal import Exit, arena_command, complain, conclude, exit_for
from arena.timing.instruments import instruments
from arena.timing.report import time_line

_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


async def until_stopped(job: Callable[[], Awaitable[object]]) -> None:
    """Run `job`, and cancel it on Ctrl-C or a request to terminate."""
    # Under nohup, a hang-up is not a request to stop.
    wanted = [
        s for s in _STOP_SIGNALS if s.name != "SIGHUP" or signal.getsignal(s) != signal.SIG_IGN
    ]
    with trio.open_signal_receiver(*wanted) as signals:
        gc.freeze()  # or a full collection would halt play to go through all that was imported
        try:
            async with trio.open_nursery() as nursery:

                async def listen() -> None:
                    await anext(signals)
                    complain("Stopping...")
                    nursery.cancel_scope.cancel()

                nursery.start_soon(listen, name="signals")
                await job()
                nursery.cancel_scope.cancel()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            gc.unfreeze()
            # An impatient second Ctrl-C would be delivered again as the receiver closes.
            with trio.move_on_after(0.001, shield=True):
                async for _ in signals:
                    pass


async def play_with_progress(
    run: OpenRun, watchers: Sequence[Watcher] = (), *, trace: bool, **changes: Any
) -> None:
    progress = Progress(run.summary)
    with instruments(run.folder, trace=trace) as probes:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(progress.show, name="progress")
            watchers = (progress, *probes.watchers, *watchers)
            await run.play(watchers, longest_step=probes.longest_step, **changes)
            nursery.cancel_scope.cancel()


def play_in_foreground(
    run: OpenRun, *, trace: bool, as_json: bool, watch_port: int | None = None
) -> Exit:
    if watch_port is None or run.episode is None:
        trio.run(until_stopped, lambda: play_with_progress(run, trace=trace))
    else:
        from arena.web.foreground import play_watched  # late: it loads the web server

        trio.run(until_stopped, lambda: play_watched(run, watch_port, trace=trace))
    summary = run.summary
    if run.files.problem:
        complain(run.files.problem)
    complain(time_line(summary))
    lines = [*verdict_lines(summary), f"Folder: {run.folder}"]
    conclude(summary.brief(run.folder), "\n".join(lines), as_json=as_json)
    if advice := how_to_go_on(summary, run.folder):
        complain(advice)
    return exit_for(summary.ending.outcome)


def resume_command(folder: Path, *options: str) -> str:
    return arena_command("resume", str(folder), *options)


def how_to_go_on(summary: Summary, folder: Path) -> str | None:
    ending, interview = summary.ending, summary.interview and summary.interview.event
    if not ending.outcome.counts:
        command = resume_command(folder, *_past_the_limit(summary, ending.cause))
        return f"{ending.detail}\nTo continue: {command}{_with_other_settings(summary, folder)}"
    if isinstance(interview, InterviewEnded) and interview.status == "stopped":
        cause = interview.error or "It was interrupted."
        capped = summary.spending.committed_usd >= float(summary.limits["max_cost_usd"])
        options = _past_the_limit(summary, Cause.COST_CAP) if capped else ()
        command = resume_command(folder, *options)
        return f"The interview is unfinished. {cause}\nTo finish it: {command}"
    return None


def _with_other_settings(summary: Summary, folder: Path) -> str:
    """A resume keeps the settings that decide play, which may be just what must change."""
    if summary.ending.cause not in (Cause.PROVIDER_REFUSED, Cause.CONTEXT):
        return ""
    if not (summary.turns and summary.started.replays):
        return "\nIf the config is at fault, mend it and start a new episode."
    fork = arena_command("fork", str(folder), "--turn", str(summary.turns))
    return f"\nIf the config is at fault, mend it and play on, unranked: {fork} --config CONFIG"


def _past_the_limit(summary: Summary, cause: Cause) -> tuple[str, ...]:
    """A limit may have been passed by far, so it is raised from what is used."""
    spent = summary.spending.committed_usd
    if not spent and summary.spending.play.cost_usd is None:
        spent = math.inf  # the provider reports no cost, so no cap can be kept
    used = {"max_cost_usd": spent, "wall_limit_minutes": summary.wall_ms / 60_000}
    return raised_limit(cause, {k: max(v, float(summary.limits[k])) for k, v in used.items()})


def raised_limit(cause: Cause, limits: Mapping[str, Any]) -> tuple[str, ...]:
    """The options that get a run past the limit that stopped it, if one did."""
    limit = {Cause.COST_CAP: "max_cost_usd", Cause.WALL_LIMIT: "wall_limit_minutes"}.get(cause)
    return ("--set", f"run.{limit}={max(2 * float(limits[limit]), 1):g}") if limit else ()
