"""Which moments of play are filmed. Every filmed frame is shown for the same time."""

import attrs

FRAME_MS = 80
ACTION_SPEED = 2
IDLE_SPEED = 8

# The length of a wait is not known when it begins. So it starts at the idle speed and then
# gathers pace: after four seconds of video it has covered five minutes of play.
_STEADY_FRAMES = 2000 // FRAME_MS
_GATHERING = 1.2


@attrs.define
class Pacing:
    scripted: bool
    _filmed_ms: float | None = None
    _idle_frames: int = 0

    @property
    def step_ms(self) -> int:
        """How often to look. Even a long wait is watched closely, as an action may end it."""
        return FRAME_MS * (IDLE_SPEED if self.scripted else ACTION_SPEED)

    def new_turn(self) -> None:
        self._idle_frames = 0

    def speed(self, played_ms: float, acting: bool) -> int | None:
        """How fast the video runs at this moment of play, or None if it is left out."""
        if acting or self.scripted:
            self._idle_frames = 0
            speed = self.step_ms / FRAME_MS
        else:
            speed = IDLE_SPEED * _GATHERING ** max(0, self._idle_frames - _STEADY_FRAMES)
            due_ms = speed * FRAME_MS - self.step_ms / 2
            if self._filmed_ms is not None and played_ms - self._filmed_ms < due_ms:
                return None
            self._idle_frames += 1
        self._filmed_ms = played_ms
        return round(speed)
