"""The process that plays one episode of a sweep, on this machine or on a cluster's worker."""

import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import filelock
import trio

from actors.endings import BadInput, Cause, Ending
from actors.episode import INTERRUPTED
from arena.config import config_from
from arena.runs.folders import LOCK
from arena.runs.foreground import until_stopped
from arena.runs.playing import OpenRun, require_same_rules
from arena.runs.progress import Progress
from arena.runs.starting import start_run
from arena.series.attempts import Attempt, attempts_in, play_out
from arena.sweep.messages import Answer, Finished, Job, Listener, Report, Request, Status
from arena.timing.instruments import instruments

STATUS_SECONDS = 0.5
# The episode of a coordinator that was killed may still be closing its record.
HANDOVER_SECONDS = 120


class _Episode:
    def __init__(self, job: Job, folder: Path, coordinator: Listener) -> None:
        self.hitch: Ending | None = INTERRUPTED
        self._job, self._folder, self._coordinator = job, folder, coordinator
        self._attempts: list[Attempt] = []
        self._status: Callable[[], Status] = lambda: Status("starting")
        self._one_report = trio.Lock()
        self._playing = trio.CancelScope()

    async def play(self) -> None:
        job, folder = self._job, self._folder
        try:
            config = config_from(job.tables)
            require_same_rules(config, job.version)
            self._attempts = attempts_in(folder)
        except BadInput as error:
            self.hitch = Ending(Cause.HARNESS_ERROR, str(error))
            return
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_reporting, name="status")
            with self._playing:
                self.hitch = await play_out(
                    config, self._attempts, lambda: start_run(config, folder), self._play_run
                )
            nursery.cancel_scope.cancel()

    async def _play_run(self, run: OpenRun) -> None:
        summary, progress = run.summary, Progress(run.summary)
        earlier_usd = sum(a.summary.spending.committed_usd for a in self._attempts[:-1])

        def status() -> Status:
            clock, _, spend, waiting = progress.lines()
            return Status(
                f"{clock}, {spend}, {waiting}", summary.game_seconds / summary.budget_seconds
            )

        async def allowance(spent: float, estimate: float) -> bool:
            answer = await self._report(Request(earlier_usd + spent, estimate, summary.entries))
            return answer is Answer.GO_ON

        self._status = status
        with instruments(run.folder, trace=self._job.trace) as probes:
            await run.play(
                (progress, *probes.watchers), longest_step=probes.longest_step, allowance=allowance
            )

    async def _keep_reporting(self) -> None:
        while True:
            await trio.sleep(STATUS_SECONDS)
            await self._report(self._status())

    async def _report(self, report: Report) -> Answer:
        async with self._one_report:
            answer = await trio.to_thread.run_sync(self._coordinator, report)
        if answer is Answer.STOP:
            self._playing.cancel()
            if isinstance(report, Request):
                await trio.sleep_forever()  # the stop is on its way, and is not the cap's
        return answer


def _over_pipes(answers: BinaryIO, reports: BinaryIO) -> Listener:
    def exchange(report: Report) -> Answer:
        try:
            pickle.dump(report, reports)
            return Answer(pickle.load(answers))
        except (OSError, EOFError):  # the coordinator has gone, and with it the cap
            return Answer.STOP

    return exchange


def main(folder: Path) -> None:
    with os.fdopen(os.dup(1), "wb", buffering=0) as reports:
        os.dup2(2, 1)  # whatever a game prints must not end up among the reports
        job: Job = pickle.load(sys.stdin.buffer)
        coordinator = _over_pipes(sys.stdin.buffer, reports)
        episode = _Episode(job, folder, coordinator)
        with filelock.FileLock(folder / LOCK, timeout=HANDOVER_SECONDS):
            if coordinator(Status("starting")) is Answer.GO_ON:
                trio.run(until_stopped, episode.play)
        coordinator(Finished(episode.hitch))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
