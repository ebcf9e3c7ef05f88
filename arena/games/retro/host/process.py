"""The harness's end of a core's process."""

import collections
import mmap
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import TypeVar, cast

import attrs
import numpy as np
import trio
import xxhash

from actors.endings import Cause, Ended
from actors.game import Pixels
from arena.games.retro.host import pixels
from arena.games.retro.host.messages import (
    PICTURE_FILE,
    Garbled,
    Inflow,
    Refused,
    Reply,
    Request,
    SharePicture,
    encoded,
)
from scorer.milestones import Progress
from tools.keys.screen import TRAIL_FRAMES, Frame, Screen

T = TypeVar("T")

HANG_SECONDS = 30.0
_LOG_FILE = "core.log"


@attrs.frozen
class Reading(Screen):
    progress: Progress


class CoreProcess:
    """For one caller at a time. Every reply brings the news, so `reading` is as of the last."""

    def __init__(self, process: trio.Process, scratch: Path, shared: mmap.mmap) -> None:
        self.reading = Reading(0, 0, 0, 0, (), Progress())
        self.history = xxhash.xxh3_128()  # of every frame shown
        self._process, self._scratch, self._shared = process, scratch, shared
        self._trail: collections.deque[Frame] = collections.deque(maxlen=TRAIL_FRAMES)
        self._inflow = Inflow()
        self._owed = 0  # more than one if a caller was cancelled before its reply
        self._lost: str | None = None

    @classmethod
    async def start(cls, scratch: Path) -> "CoreProcess":
        with (scratch / PICTURE_FILE).open("w+b") as file:
            file.truncate(pixels.MOST_BYTES)
            shared = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        with (scratch / _LOG_FILE).open("wb") as log:
            process = await trio.lowlevel.open_process(
                [sys.executable, "-P", "-m", "arena.games.retro.host", scratch],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=scratch,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # numpy starts sooner
                start_new_session=True,
            )
        return cls(process, scratch, shared)

    async def close(self) -> None:
        """A core holds nothing of the user's, so it is simply killed."""
        self._lost = self._lost or "The emulator was closed."
        with trio.CancelScope(shield=True):
            self._process.kill()
            await self._process.wait()
            for pipe in (self._process.stdin, self._process.stdout):
                assert pipe
                await pipe.aclose()
        self._shared.close()

    async def picture(self) -> Pixels:
        """That of `reading`. The core writes the shared memory only when it is asked."""
        kind = await self.call(SharePicture())
        shape = self.reading.height, self.reading.width
        drawn = self._shared[: shape[0] * shape[1] * kind.dtype.itemsize]
        return pixels.to_bgrx(np.frombuffer(drawn, kind.dtype).reshape(shape), kind)

    async def call(self, request: Request[T], patience: float = 1) -> T:
        """Raises Refused; or Ended if the core has crashed or hung."""
        seconds = HANG_SECONDS * patience
        if self._lost is None:
            try:
                with trio.fail_after(seconds) as limit:
                    await self._send(request, limit.deadline)
                    while self._owed:
                        answer = self._take(await self._receive())
            except trio.TooSlowError:
                self._lost = f"The emulator hung: it gave no answer in {seconds:g} seconds."
                self._process.kill()
            except Garbled as garbage:
                self._lost = f"The emulator sent something that is no reply: {garbage}"
                self._process.kill()
            except (trio.BrokenResourceError, EOFError):
                self._lost = await self._how_it_died()
        if self._lost is not None:
            raise Ended(Cause.GAME_LOST, self._lost)
        if isinstance(answer, Refused):
            raise answer
        return cast(T, answer)

    async def _send(self, request: Request[T], deadline: float) -> None:
        assert self._process.stdin
        # Half a request would put every later one out of step.
        with trio.CancelScope(shield=True, deadline=deadline):
            self._owed += 1
            await self._process.stdin.send_all(encoded(request))

    async def _receive(self) -> Reply:
        assert self._process.stdout
        while (reply := self._inflow.take()) is None:
            if not (more := await self._process.stdout.receive_some()):
                raise EOFError
            self._inflow.add(more)
        return cast(Reply, reply)

    def _take(self, reply: Reply) -> object:
        self._owed -= 1
        if reply.frames or reply.progress:
            changes = self.reading.changes
            for frame in reply.frames:
                changes += not self._trail or frame != self._trail[-1]
                self._trail.append(frame)
                self.history.update(frame.digest.to_bytes(8))
            progress = reply.progress or self.reading.progress
            self.reading = Reading(reply.tick, changes, *reply.size, tuple(self._trail), progress)
        return reply.answer

    async def _how_it_died(self) -> str:
        with trio.move_on_after(1):
            await self._process.wait()
        code = self._process.returncode or 0
        how = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        with (self._scratch / _LOG_FILE).open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 300))
            lines = log.read().decode(errors="replace").strip().splitlines()
        last_words = f" Its last words: {lines[-1]!r}" if lines else ""
        return f"The emulator stopped ({how}).{last_words}"
