"""The thread in which the video is drawn and encoded.

It is a daemon with time limits on the real clock, not one of trio's, so that a disk that hangs
can hold up neither the game nor the end of the program.
"""

import queue
import threading
from typing import Any

import attrs
import trio

from actors.game import Game, Pixels
from actors.recorder.film import Film
from actors.recorder.layout import GAME
from actors.recorder.messages import Cue, Frame

BACKLOG = 12
PATIENCE_SECONDS = 30


@attrs.frozen(eq=False)
class Footage:
    pixels: Pixels
    frame: Frame
    speed: int


@attrs.frozen(eq=False)
class Backdrop:
    """The screen to show beside a card that comes before the first frame."""

    pixels: Pixels


Job = Footage | Backdrop | Cue


class Studio:
    def __init__(self, film: Film, game: Game[Any]) -> None:
        width, height = game.screen_size
        fitted = min(GAME.width, GAME.height * width // height)
        self.footage_width = fitted if fitted < width else None
        self._jobs: queue.Queue[Job | None] = queue.Queue(BACKLOG)
        self._failure: Exception | None = None
        self._thread = threading.Thread(
            target=self._work, args=(film, game), name="video", daemon=True
        )
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._jobs.qsize() > BACKLOG // 2

    async def submit(self, job: Job) -> None:
        """Raises whatever stopped an earlier job."""
        if self._failure:
            raise self._failure
        await self._put(job)

    async def close(self) -> None:
        await self._put(None)
        await trio.to_thread.run_sync(self._thread.join, PATIENCE_SECONDS)
        if self._failure or self._thread.is_alive():
            raise self._failure or TimeoutError("the file could not be closed in time")

    async def _put(self, job: Job | None) -> None:
        try:
            self._jobs.put_nowait(job)
        except queue.Full:
            await trio.to_thread.run_sync(self._wait_to_put, job, abandon_on_cancel=True)

    def _wait_to_put(self, job: Job | None) -> None:
        try:
            self._jobs.put(job, timeout=PATIENCE_SECONDS)
        except queue.Full:
            raise TimeoutError("the encoder stopped taking frames") from None

    def _work(self, film: Film, game: Game[Any]) -> None:
        jobs = iter(self._jobs.get, None)
        try:
            # Imported here, so that a run without a video never loads the encoder.
            from actors.recorder.editor import edit

            edit(jobs, film, game)
        except Exception as error:
            self._failure = error
            for _ in jobs:  # leave nobody waiting for room
                pass
