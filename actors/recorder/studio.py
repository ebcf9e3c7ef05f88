"""The thread in which the video is drawn and encoded.

It is a daemon with time limits on the real clock, not one of trio's, so that a disk that hangs
can hold up neither the game nor the end of the program.
"""

import queue
import threading
from collections.abc import Iterator
from typing import Any

import attrs
import trio

from actors.game import Game, Pixels
from actors.recorder.film import Film
from actors.recorder.layout import GAME
from actors.recorder.messages import Cue, Frame

BACKLOG = 12  # frames. Cues are small and come in bursts, so they never wait for room.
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
        self._jobs = queue.SimpleQueue[Job | None]()
        self._frames_waiting = queue.Queue[None](BACKLOG)  # a token for each among the jobs
        self._failure: Exception | None = None
        self._thread = threading.Thread(
            target=self._work, args=(film, game), name="video", daemon=True
        )
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._frames_waiting.qsize() > BACKLOG // 2

    async def submit(self, job: Job) -> None:
        """Raises whatever stopped an earlier job."""
        if self._failure:
            raise self._failure
        if isinstance(job, Footage):
            try:
                self._frames_waiting.put_nowait(None)
            except queue.Full:
                await trio.to_thread.run_sync(self._wait_for_room, abandon_on_cancel=True)
        self._jobs.put(job)

    async def close(self) -> None:
        self._jobs.put(None)
        await trio.to_thread.run_sync(self._thread.join, PATIENCE_SECONDS)
        if self._failure or self._thread.is_alive():
            raise self._failure or TimeoutError("the file could not be closed in time")

    def _wait_for_room(self) -> None:
        try:
            self._frames_waiting.put(None, timeout=PATIENCE_SECONDS)
        except queue.Full:
            raise TimeoutError("the encoder stopped taking frames") from None

    def _taken_jobs(self) -> Iterator[Job]:
        while (job := self._jobs.get()) is not None:
            if isinstance(job, Footage):
                self._frames_waiting.get()
            yield job

    def _work(self, film: Film, game: Game[Any]) -> None:
        jobs = self._taken_jobs()
        try:
            # Imported here, so that a run without a video never loads the encoder.
            from actors.recorder.editor import edit

            edit(jobs, film, game)
        except Exception as error:
            self._failure = error
            for _ in jobs:  # leave nobody waiting for room
                pass
