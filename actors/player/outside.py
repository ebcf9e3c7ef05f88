"""Play from outside: an agent's calls or a person's input, each on record before it is played.

A resumed or verified run feeds its record through the same two methods as live play does.
"""

from collections.abc import Sequence
from typing import Any, NoReturn

import attrs

from actors.clock.held import Held
from actors.endings import Cause, Ended
from actors.events import ByHand, CallsReceived, Event, FinalObservation, TurnStart
from actors.model.messages import ToolCall
from actors.player.turns import Played, TurnRunner
from actors.recorder.messages import Capture
from tools.inputs import Input

# A person's game is noted this often even with no input, so a kill loses no more of it.
NOTE_EVERY_MS = 5000
LONGEST_GAP_MS = 60_000


@attrs.define
class Outsider:
    runner: TurnRunner[Any]
    playing: bool = False  # a person has the controls; otherwise the game is paused
    noted_ms: int = 0
    _held: Held = attrs.Factory(Held)

    async def take_turn(
        self,
        caller: str,
        calls: Sequence[tuple[str, Any]],
        capture: Capture,
        *,
        pauses: bool = True,
    ) -> Played:
        """A turn begins and ends in a pause. Only in free play may the caller see to that."""
        controls, turn = self.runner.controls, self.runner.turns + 1
        numbered = (ToolCall(f"call-{turn}-{i}", *call) for i, call in enumerate(calls, 1))
        received = CallsReceived(caller, tuple(numbered))
        await self.runner.record(received)
        usual, controls.capture = controls.capture, capture
        try:
            if pauses:
                return await self._play(received)
            return await self.runner.play(received.calls, caller=caller)
        finally:
            controls.capture = usual  # for the final overview

    async def by_hand(self, inputs: Sequence[Input]) -> None:
        """Send a person's input, and leave the game to them. With none, note how it stands."""
        await self._record_and_apply(tuple(inputs), playing=True)

    async def hands_off(self) -> None:
        """Let go of all that is held, and pause."""
        if self.playing:
            await self._record_and_apply(self._held.releases(), playing=False)

    async def catch_up(self, past: Sequence[Event], *, replays: bool) -> None:
        """Bring the game to where its record ends, and leave it paused."""
        if self.runner.game.pace.stepped:  # the opening figures, where they cost no tick
            await self.runner.observe(screenshot=False)
            await self.runner.controls.pause()
        for event in past:
            match event:
                case TurnStart() if not replays:
                    self.runner.turns = event.turn
                case CallsReceived() if replays:
                    await self._play(event)
                case ByHand() if replays:
                    await self._pass_until(event.ms)
                    await self._apply(event)
                case FinalObservation() if replays:
                    await self._pass_until(event.at.ms)

    async def _play(self, received: CallsReceived) -> Played:
        await self.runner.controls.pause()
        played = await self.runner.play(received.calls, caller=received.caller)
        await self.runner.controls.pause()
        return played

    async def _record_and_apply(self, inputs: tuple[Input, ...], *, playing: bool) -> None:
        event = ByHand(self.runner.controls.now.ms, inputs, playing)
        await self.runner.record(event)
        await self._apply(event)

    async def _apply(self, event: ByHand) -> None:
        controls = self.runner.controls
        if event.playing and not self.playing:
            if self.runner.game.admits:  # in a window of its own, the person unpauses it
                await controls.run()
            await controls.hand_over()
        self.playing = event.playing
        for part in event.inputs:
            self._held.follow(part)
        if event.inputs:
            await controls.send(event.inputs)
        # Only between presses, since a save lets go of every key.
        if self.runner.keeper and not self._held and not (event.playing and event.inputs):
            await self.runner.keeper.keep()
        if not event.playing:
            await controls.pause()
        elif not event.inputs:
            self.noted_ms = event.ms
            await self.runner.observe(screenshot=False)

    async def _pass_until(self, ms: int) -> None:
        gap = ms - self.runner.controls.now.ms
        if not 0 <= gap <= LONGEST_GAP_MS:
            raise Ended(Cause.DIVERGED, f"The record of a person's input jumps by {gap} ms.")
        if gap:
            await self.runner.controls.hold(gap)


async def nobody(outsider: Outsider) -> NoReturn:
    raise Ended(Cause.OPERATOR, "The record ends here.")
