"""Working a pause key that toggles, and whose presses can be lost or land late."""

from collections.abc import Callable

from actors.clock.timeline import Timeline
from actors.endings import Cause, Ended
from actors.events import Progress
from actors.game import Windowed
from tools.inputs import Gesture, Hold

OnPress = Callable[[], None]

PRESSES = 3
ANSWER_MS = 3000  # for a press to show
READABLE_MS = 30_000
STEP_MS = 20
ASK_MS = 1000  # between requests for the focus
RUNNING_PATIENCE_MS = 15_000
PAUSED_PATIENCE_MS = 600_000  # it costs nothing to wait for the user to come back


async def _await_reading(timeline: Timeline) -> None:
    """Return with a fresh reading in `timeline.sample`."""
    await timeline.poll()
    if not await _watch(timeline, lambda: True, READABLE_MS):
        reason = timeline.blind.reason if timeline.blind else ""
        raise Ended(Cause.GAME_LOST, f"The game could not be read for 30 s: {reason}")


async def await_front(timeline: Timeline) -> None:
    """Return once the game takes input. Until then, say why it does not, and ask for the focus."""
    began = timeline.time.ms
    while (reason := timeline.hindrance) and timeline.sample:
        patience = PAUSED_PATIENCE_MS if timeline.sample.paused else RUNNING_PATIENCE_MS
        if timeline.time.ms - began >= patience:
            raise Ended(Cause.GAME_LOST, f"Nothing was sent to the game, because {reason}.")
        timeline.journal.show(Progress(f"the game's window: {reason}"))
        if isinstance(timeline.device, Windowed):
            await timeline.device.come_forward()
        await _watch(timeline, lambda: not timeline.hindrance, ASK_MS)


async def await_calm(timeline: Timeline) -> None:
    """Return once the game has kept the front for a moment. What took it may not be done yet."""
    while await _watch(timeline, lambda: bool(timeline.hindrance), ASK_MS):
        await await_front(timeline)


async def set_paused(
    timeline: Timeline, key: Gesture | None, wanted: bool, on_press: OnPress = lambda: None
) -> None:
    """Press until a reading shows the wanted state. Never press without a fresh reading."""

    def is_wanted() -> bool:
        return timeline.sample is not None and timeline.sample.paused == wanted

    presses = 0
    while True:
        await _await_reading(timeline)
        if key is None:  # the game is paused by not being stepped, or is never paused
            return
        if not is_wanted() and timeline.hindrance:
            await await_front(timeline)
            continue
        if not is_wanted():
            if presses == PRESSES:
                verb = "pause" if wanted else "resume"
                raise Ended(Cause.GAME_LOST, f"The game did not {verb} after {PRESSES} presses.")
            presses += 1
            on_press()
            await _press(timeline, key)
            await timeline.poll()
            if not await _watch(timeline, is_wanted, ANSWER_MS):
                continue
        # After a second press, the first may have been late rather than lost. Then one is still
        # on its way, and will undo this.
        if presses < 2 or not await _watch(timeline, lambda: not is_wanted(), ANSWER_MS):
            return


async def _press(timeline: Timeline, key: Gesture) -> None:
    for part in key:
        if isinstance(part, Hold):
            await _watch(timeline, lambda: False, part.ms)
        else:
            await timeline.send(part, shown=False)


async def _watch(timeline: Timeline, shows: Callable[[], bool], limit_ms: int) -> bool:
    end = timeline.time.ms + limit_ms
    while timeline.blind or not shows():
        if timeline.time.ms >= end:
            return False
        await timeline.step(min(STEP_MS, end - timeline.time.ms))
    return True
