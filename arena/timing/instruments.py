"""What watches the event loop during a run."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs
import trio

from actors.journal.actor import Watcher
from arena.terminal import complain
from arena.timing.stalls import StallWatch
from arena.timing.tasks import name_of


class LongestStep(trio.abc.Instrument):
    """Finds the task that held the event loop longest, since that is what makes a pause late."""

    def __init__(self) -> None:
        self._began = time.perf_counter()
        self._seconds, self._task = 0.0, ""

    def before_task_step(self, task: trio.lowlevel.Task) -> None:
        self._began = time.perf_counter()

    def after_task_step(self, task: trio.lowlevel.Task) -> None:
        if (seconds := time.perf_counter() - self._began) > self._seconds:
            self._seconds, self._task = seconds, name_of(task)

    def found(self) -> dict[str, Any]:
        return {"task": self._task, "ms": round(self._seconds * 1000, 1)}


@attrs.frozen
class Probes:
    watchers: list[Watcher]
    steps: LongestStep

    def longest_step(self) -> dict[str, Any]:
        return self.steps.found()


@contextlib.contextmanager
def instruments(folder: Path, *, trace: bool) -> Iterator[Probes]:
    """Use inside `trio.run`, and give `watchers` to the journal."""
    with contextlib.ExitStack() as stack:
        probes = Probes([stack.enter_context(StallWatch(folder))], LongestStep())
        stack.enter_context(_installed(probes.steps))
        if trace:
            from arena.timing.trace import Trace

            try:
                tracer = stack.enter_context(contextlib.closing(Trace(folder)))
            except OSError as error:
                complain(f"There will be no trace: {error.strerror}.")
            else:
                stack.enter_context(_installed(tracer))
                probes.watchers.append(tracer.watch)
        yield probes


@contextlib.contextmanager
def _installed(instrument: trio.abc.Instrument) -> Iterator[None]:
    trio.lowlevel.add_instrument(instrument)
    try:
        yield
    finally:
        with contextlib.suppress(KeyError):  # trio removes one that has raised
            trio.lowlevel.remove_instrument(instrument)
