"""Dask workers as hosts. A task runs the episode's process, and relays between it and us.

The task sends what is new in the record ahead of each report. So no request is allowed until all
earlier replies are in the sweep's folder, and another worker can resume from there. A task is
pinned to its worker: left to itself, Dask would start a lost episode again and pay for it twice.
"""

import asyncio
import contextlib
import pickle
import socket
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
import distributed

from actors.endings import BadInput
from actors.episode import INTERRUPTED
from arena.plugins import find_plugin
from arena.runs.folders import locked
from arena.sweep.hosts import refusal, run_job
from arena.sweep.messages import Answer, Finished, Job, Listener, Lost, Report, Status
from arena.sweep.mirror import Mirror, Piece

CONNECT_SECONDS = 10
POLL_SECONDS = 3
SILENCE_SECONDS = 60  # after which either end takes the other for lost
_READY = "ready"  # a task asks for the next piece of the record so far


@attrs.frozen
class Worker:
    client: Any
    name: str  # its address
    machine: str
    slots: int
    offers: Mapping[str, float] = attrs.field(eq=False)

    def refusal(self, job: Job) -> str | None:
        if missing := _resources(job).keys() - self.offers.keys():
            kind = missing.pop()
            return f'It does not offer the game. Start its worker with --resources "{kind}=1".'
        try:
            found = self.client.run(_refusal, job, workers=[self.name])[self.name]
        except Exception as error:
            return f"Arena could not be run there: {error!r}"
        return None if found is None else str(found)

    def play(self, job: Job, folder: Path, listener: Listener) -> None:
        name = f"arena-{folder.name}-{uuid.uuid4().hex}"
        try:
            folder.mkdir(exist_ok=True)
            with _Line.open(self.client, says=f"{name}-down", hears=f"{name}-up") as line:
                task = self.client.submit(
                    _relay,
                    job,
                    name,
                    key=f"{name}-task",
                    workers=[self.name],
                    resources=_resources(job),
                )
                with contextlib.closing(_Session(self, task, line, folder)) as session:
                    session.follow(listener)
        except Lost:
            raise
        except Exception as error:  # Dask raises whatever the network or the worker did
            raise Lost(f"Dask reported {error!r}.") from error


@contextlib.contextmanager
def connected(address: str) -> Iterator[Callable[[], Sequence[Worker]]]:
    """Yields a function that lists the workers of the moment."""
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
        raise BadInput(
            f"sweep.scheduler: no Dask scheduler answers at {address}: {error}"
        ) from None
    known: dict[str, Worker] = {}

    def workers() -> Sequence[Worker]:
        try:
            found = client.sync(client.scheduler.identity, n_workers=-1)["workers"]
            if new := [name for name in found if name not in known]:
                machines = client.run(socket.gethostname, workers=new, on_error="ignore")
                for name, machine in machines.items():
                    slots, offers = found[name]["nthreads"], found[name]["resources"]
                    known[name] = Worker(client, name, machine, slots, offers)
        except (OSError, AttributeError):  # the scheduler has gone
            return []
        return [known[name] for name in found if name in known]

    with client:
        with contextlib.suppress(TimeoutError):
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        yield workers


@attrs.frozen
class _Line:
    """One end of a pair of queues on the scheduler."""

    _says: Any
    _hears: Any

    @classmethod
    @contextlib.contextmanager
    def open(cls, client: Any, *, says: str, hears: str) -> Iterator["_Line"]:
        with (
            contextlib.closing(distributed.Queue(says, client)) as saying,
            contextlib.closing(distributed.Queue(hears, client)) as hearing,
        ):
            yield cls(saying, hearing)

    def say(self, message: object) -> None:
        self._says.put(pickle.dumps(message), timeout=SILENCE_SECONDS)

    def hear(self, seconds: float) -> Any:
        return pickle.loads(self._hears.get(timeout=seconds))

    def ask(self, message: object) -> Any:
        self.say(message)
        return self.hear(SILENCE_SECONDS)


class _Session:
    """The coordinator's end of one task."""

    def __init__(self, worker: Worker, task: Any, line: _Line, folder: Path) -> None:
        self._worker, self._task, self._line, self._folder = worker, task, line, folder
        self._mirror = Mirror(folder)
        self._heard_at: float | None = None
        self._locks, self._locked = contextlib.ExitStack(), set[str]()

    def follow(self, listener: Listener) -> None:
        so_far = self._mirror.changes(everything=True)
        while True:
            match message := self._next(listener):
                case None:
                    listener(Finished(INTERRUPTED))
                    return
                case str():
                    piece = next(so_far, None)
                    self._line.say(piece and self._hold(piece))
                case Piece():
                    self._mirror.receive(self._hold(message))
                    self._line.say(None)
                case _:
                    self._line.say(listener(message))
                    if isinstance(message, Finished):
                        self._task.result(timeout=SILENCE_SECONDS)
                        return

    def close(self) -> None:
        with self._locks:
            self._task.cancel()

    def _next(self, listener: Listener) -> Report | Piece | str | None:
        """None if the sweep is stopped before the task has begun."""
        while True:
            with contextlib.suppress(TimeoutError):
                message: Report | Piece | str = self._line.hear(POLL_SECONDS)
                self._heard_at = time.monotonic()
                return message
            if self._task.done():
                self._task.result()
                raise Lost("Its task ended early.")
            if self._worker.name not in self._worker.client.nthreads():
                raise Lost("Its worker has left the cluster.")
            if self._heard_at is None:
                if listener(Status("waiting for the worker to be free")) is Answer.STOP:
                    return None
            elif time.monotonic() - self._heard_at > SILENCE_SECONDS:
                raise Lost("Its worker has gone silent.")

    def _hold(self, piece: Piece) -> Piece:
        """A run that is played elsewhere must not be resumed here meanwhile."""
        run = self._folder / piece.path.partition("/")[0]
        if run.name not in self._locked and run.is_dir():
            self._locks.enter_context(locked(run))
            self._locked.add(run.name)
        return piece


def _resources(job: Job) -> dict[str, int]:
    kind = job.tables["game"]["kind"]
    return {kind: 1} if find_plugin(kind).exclusive else {}


async def _refusal(job: Job) -> str | None:
    return await asyncio.to_thread(refusal, job)


def _relay(job: Job, name: str) -> None:
    """The task. If the coordinator goes, a question times out, and that stops the episode."""
    scratch = distributed.get_worker().local_directory
    with (
        _Line.open(distributed.get_client(), says=f"{name}-up", hears=f"{name}-down") as line,
        tempfile.TemporaryDirectory(dir=scratch) as folder,
    ):
        mirror = Mirror(Path(folder))
        while piece := line.ask(_READY):
            mirror.receive(piece)

        def pass_on(report: Report) -> Answer:
            for piece in mirror.changes(everything=isinstance(report, Finished)):
                line.ask(piece)
            return Answer(line.ask(report))

        run_job(job, Path(folder), pass_on)
