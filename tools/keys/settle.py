"""When has the picture finished answering a key? Counted in frames, never in real time."""

import attrs

from tools.keys.screen import Frame

LEAST_FRAMES = 6
FADE_ALLOWANCE = 3  # a change of scene may take this many times the limit


@attrs.define
class Settling:
    """Shown the frames after a release one by one, until it is `done`."""

    baseline: Frame  # before the press
    react: int  # how long the picture has to leave the baseline; 0 takes it that it has
    stable: int  # how long it must then hold still
    most: int

    frames: int = 0
    done: bool = False
    _faded: bool = False
    _last: int | None = None  # None until the picture has reacted
    _still_since: int = 0
    _first_seen: dict[int, int] = attrs.Factory(dict)

    @property
    def changed(self) -> bool:
        return self._last is not None

    @property
    def least_to_go(self) -> int:
        """Frames that can be run in one go without passing the end."""
        if self.changed:
            soonest = min(self._first_seen.values(), default=self.frames) + self.stable
        else:
            soonest = min(self.react, self.frames + self.stable)
        return max(1, min(soonest, self._limit) - self.frames)

    @property
    def _limit(self) -> int:
        return max(self.most, self.react + self.stable) * (FADE_ALLOWANCE if self._faded else 1)

    def see(self, frame: Frame) -> None:
        self.frames += 1
        self.done = self._ends_with(frame) or self.frames >= self._limit

    def _ends_with(self, frame: Frame) -> bool:
        if not self.changed and self.react and frame == self.baseline:
            return self.frames >= self.react
        moved, self._last = frame.digest != self._last, frame.digest
        if moved:
            self._still_since = self.frames
        if frame.dark and not self.baseline.dark:
            # Wait out the black, then start afresh: a fade in repeats the frames of a fade out.
            self._faded = True
            self._first_seen.clear()
            return False
        first_seen = self._first_seen.setdefault(frame.digest, self.frames)
        # A picture that comes round again is an animation, which will never hold still.
        since = first_seen if moved else self._still_since
        return self.frames - since >= self.stable and self.frames >= LEAST_FRAMES
