"""Reading many runs at once, on every core."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

RUNS_FOR_A_PROCESS = 16  # for fewer, starting it takes longer than it saves
MOST_PROCESSES = 16


def map_runs(function: Callable[[T], R], runs: Sequence[T]) -> Iterator[R]:
    """As `map`. Other processes may do the work, so all of it must be fit to pickle."""
    workers = min(os.cpu_count() or 1, MOST_PROCESSES, len(runs) // RUNS_FOR_A_PROCESS)
    if workers < 2:
        yield from map(function, runs)
        return
    # A new process would first import from the current folder, which may be a stranger's.
    os.environ["PYTHONSAFEPATH"] = "1"
    pool = ProcessPoolExecutor(
        workers,
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),  # Ctrl-C is for this process to answer
    )
    try:
        yield from pool.map(function, runs, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)
