"""The emulated machine, inside the core's process: it runs frames and answers requests."""

import collections
import mmap
from typing import Any

import xxhash

from arena.games.retro.host import messages
from arena.games.retro.host.core import Core
from arena.games.retro.host.messages import About, Boot, Refused, Reply, Request
from arena.games.retro.host.pixels import is_dark
from arena.games.retro.host.watch import Watch
from scorer.milestones import Progress
from tools.keys.screen import TRAIL_FRAMES, Frame

LOAD_TRIES = 300  # a frame apart: DOSBox Pure takes no state until its program is running
DRAW_FRAMES = 3  # a state holds no picture, and a core may draw a frame behind


class Machine:
    def __init__(self, boot: Boot, shared: mmap.mmap) -> None:
        self.core = Core(boot)
        self.tick = boot.tick
        self.free = False
        self._shared = shared
        self._releases: dict[int, int] = {}  # the tick at which each tapped key comes up
        self._frames: collections.deque[Frame] = collections.deque(maxlen=TRAIL_FRAMES)
        self._frame = Frame(0, dark=True)
        self._told: Progress | None = None
        self._watch = Watch(boot.chart, boot.progress, self.core.memory)
        for _ in range(boot.boot_frames):
            self.core.run()
        if boot.state is not None:
            self._restore(boot.state)
        self.core.sound.clear()
        self._note_frame()

    def _restore(self, state: bytes) -> None:
        for tries_left in reversed(range(LOAD_TRIES)):
            try:
                self.core.load(state)
                break
            except Refused:
                if not tries_left:
                    raise
                self.core.run()
        for _ in range(DRAW_FRAMES):
            self.core.run()

    @property
    def fps(self) -> float:
        return self.core.environment.fps

    def about(self) -> About:
        core = self.core
        return About(core.name, core.build, core.input, self.fps, core.environment.choices)

    def step(self) -> None:
        self.core.run()
        if self.core.environment.shut_down:
            raise SystemExit("The game has quit.")
        self.tick += 1
        self._note_frame()
        for code in [code for code, tick in self._releases.items() if tick <= self.tick]:
            self._set_key(code, False, None)

    def _note_frame(self) -> None:
        picture = self.core.picture
        digest = xxhash.xxh3_64_intdigest(picture.data, seed=picture.shape[1])
        if digest != self._frame.digest:
            self._frame = Frame(digest, is_dark(picture, self.core.environment.format))
        self._frames.append(self._frame)
        self._watch.look(self.tick)

    def _set_key(self, code: int, down: bool, frames: int | None) -> None:
        self._releases.pop(code, None)
        if down and frames is not None:
            self._releases[code] = self.tick + frames
        self.core.set_key(code, down)

    def serve(self, request: Request[Any]) -> object:
        match request:
            case messages.RunTo(tick):
                while self.tick < tick:
                    self.step()
            case messages.RunFreely():
                self.free = True
            case messages.SetKey(code, down, frames):
                self._set_key(code, down, frames)
            case messages.SharePicture():
                self._shared[: self.core.picture.nbytes] = self.core.picture.data.cast("B")
                return self.core.environment.format
            case messages.DrainSound():
                pcm, self.core.sound = bytes(self.core.sound), bytearray()
                return round(self.core.environment.sample_rate), pcm
            case messages.Save():
                return self._save(), self._watch.progress
            case messages.HashMemory():
                return b"".join(map(xxhash.xxh3_128_digest, self.core.memory().values()))
        return None

    def _save(self) -> bytes:
        # The game must see the release, or the key would be stuck down when the state is loaded.
        if self.core.release_keys():
            for _ in range(DRAW_FRAMES):
                self.core.run()
        return self.core.save()

    def reply(self, answer: object) -> Reply:
        frames, progress = list(self._frames), self._watch.progress
        self._frames.clear()
        news = None if progress == self._told else progress
        self._told = progress
        height, width = self.core.picture.shape
        return Reply(answer, self.tick, (width, height), frames, news)
