"""When a run makes no progress, write down where every task and thread stands."""

import contextlib
import faulthandler
import threading
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import trio

from actors.journal.files import Entry
from arena.terminal import complain

STALLS = "stalls.log"
STALL_SECONDS = 300


class StallWatch:
    """A watcher of the journal, with a thread of its own: the event loop may be what is stuck."""

    def __init__(self, folder: Path, seconds: float = STALL_SECONDS) -> None:
        self._path, self._seconds = folder / STALLS, seconds
        self._root = trio.lowlevel.current_root_task()
        self._heard = time.monotonic()
        self._done = threading.Event()

    def __call__(self, entry: Entry) -> None:
        self._heard = time.monotonic()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, name="stall watch", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def _watch(self) -> None:
        logged = None
        while not self._done.wait(self._seconds / 10):
            if self._heard != logged and time.monotonic() - self._heard > self._seconds:
                logged = self._heard
                # The loop may wake and change its tasks while we walk them.
                with contextlib.suppress(OSError, RuntimeError):
                    self._log()

    def _log(self) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(f"== No progress for {self._seconds:g} s, at {time.ctime()}\n")
            for task in _family(self._root) if self._root else ():
                stack = traceback.StackSummary.extract(task.iter_await_frames())
                file.write(f"Task {task.name}:\n{''.join(stack.format())}")
            file.flush()
            faulthandler.dump_traceback(file)
        complain(f"No progress for {self._seconds:g} s. Every task's stack is in {self._path}")


def _family(task: trio.lowlevel.Task) -> Iterator[trio.lowlevel.Task]:
    yield task
    for nursery in task.child_nurseries:
        for child in nursery.child_tasks:
            yield from _family(child)
