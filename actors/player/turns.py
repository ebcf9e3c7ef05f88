"""The turn runner. Calls from a model, a script, an outside client or a journal all come here."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

import attrs
import trio

from actors.endings import Cause, Ended
from actors.events import (
    Event,
    HostObservation,
    NotesChanged,
    ToolEnd,
    ToolStart,
    TurnEnd,
    TurnStart,
)
from actors.keeper import Keeper
from actors.model.messages import ToolCall, ToolResult, User
from actors.player.controls import GameControls
from actors.player.dialogue import Dialogue
from actors.player.turn_end import Show, Streaks, rest_of
from actors.recorder.messages import CallCue, PlanCue, TurnCue
from tools.content import Content, Text
from tools.declaration import Tool, ToolError
from tools.desk import Desk, Turn
from tools.fields import FieldError, nearest, parse
from tools.notes import Notes

R = TypeVar("R")


@attrs.frozen
class Played:
    """All that one turn sent back."""

    results: tuple[ToolResult, ...]
    observation: Content = ()


class TurnRunner(Generic[R]):
    def __init__(
        self,
        controls: GameControls[R],
        dialogue: Dialogue,
        notes: Notes,
        keeper: Keeper | None = None,
    ) -> None:
        self.controls, self.dialogue, self.game = controls, dialogue, controls.game
        self.desk: Desk[R] = self.game.desk(controls, Turn(self.game.rules, 0), notes)
        self.turns = 0
        self.streaks = Streaks()
        self.tool_seconds = 0.0  # the tools' own, without their waits for the game
        self.keeper = keeper
        self._tools = {tool.name: tool for tool in self.game.tools}
        controls.on_reading = self.desk.notice

    async def play(
        self, calls: Sequence[ToolCall], reasoning: str = "", caller: str | None = None
    ) -> Played:
        """Run one reply, from a paused game. Raises `Ended` if the episode ends in it."""
        self.turns += 1
        self.desk.turn = Turn(self.game.rules, self.controls.now.tick)
        await self.record(TurnStart(self.turns, self.controls.now))
        self.controls.cue(TurnCue(self.turns, reasoning))
        results: list[ToolResult] = []
        try:
            for number, call in enumerate(calls, 1):
                results.append(await self._call(call, caller, last=number == len(calls)))
            ran = self.controls.running or self.desk.turn.actions > 0
            self.streaks = self.streaks.after(called=bool(calls), ran=ran)
            observation = await self._play_the_rest()
        except Ended as ended:
            if ended.ending.outcome.counts:
                # Every call needs a result, or the provider would refuse the interview.
                for call in calls[len(results) :]:
                    await self.cut_short(call, "The game ended before this call could finish.")
                await self.end_turn()
            raise
        await self.end_turn()
        return Played(tuple(results), observation)

    async def _call(self, call: ToolCall, caller: str | None, *, last: bool) -> ToolResult:
        """One call, from its line in the journal to that of its result."""
        await self.record(ToolStart(call.id, call.name, call.arguments, caller))
        self.controls.cue(CallCue(call.name, call.arguments))
        notes_before, actions_before = self.desk.notes, self.desk.turn.actions
        try:
            with self._timing_a_tool():
                content, failed = await self._run(self._tool_for(call)), False
        except ToolError as error:
            content, failed = (Text(str(error)),), True
        if last:
            content = self._with_time_left(content)
        if self.desk.notes != notes_before:
            await self.record(NotesChanged(self.desk.notes))
            self.controls.cue(PlanCue(self.desk.notes.plan))
        if self.keeper and self.desk.turn.actions > actions_before:
            await self.keeper.keep()  # first, so that no recorded action is undone by a resume
        result = ToolResult(call.id, call.name, content, failed)
        await self.record(ToolEnd(result, self.controls.now, self.controls.stats))
        return result

    def _tool_for(self, call: ToolCall) -> Tool[Any]:
        if call.name not in self._tools:
            raise ToolError("There is no such tool.", remedy=nearest(call.name, self._tools))
        if isinstance(call.arguments, str):
            raise ToolError(
                f"The arguments are not a JSON object: {call.arguments[:200]}",
                remedy=f"Call {call.name} again with one valid JSON object.",
            )
        try:
            return parse(self._tools[call.name], call.arguments)
        except FieldError as error:
            raise ToolError(str(error), remedy=f"Mend that and call {call.name} again.") from None

    async def _run(self, tool: Tool[Any]) -> Content:
        """The tool clicks and reads through `controls`, which its desk holds."""
        if tool.acts:
            self.desk.turn.spend_action()
        if tool.unpauses:
            await self.controls.run()
        return await tool.run(self.desk)

    @contextlib.contextmanager
    def _timing_a_tool(self) -> Iterator[None]:
        began, waited_before = trio.current_time(), self.controls.seconds_spent
        try:
            yield
        finally:
            waited = self.controls.seconds_spent - waited_before
            self.tool_seconds += trio.current_time() - began - waited

    def _with_time_left(self, content: Content) -> Content:
        """A turn's last result tells the time, unless it holds the whole clock already."""
        if any(isinstance(part, Text) and '"run_clock"' in part.text for part in content):
            return content
        return (*content, Text(f"Game time left: {self.desk.run_clock()['game_time_left']}"))

    async def _play_the_rest(self) -> Content:
        rest = rest_of(self.desk.turn, self.streaks, self.controls.now, self.game.budget_ticks)
        if rest.gives_up:
            count = self.streaks.silent
            raise Ended(Cause.NO_TOOL_CALLS, f"{count} replies in a row called no tool.")
        if rest.ticks:
            await self.controls.wait(rest.ticks)
        if rest.show is Show.NOTHING:
            return ()
        screenshot = rest.show is Show.SCREENSHOT
        return await self.observe(screenshot=screenshot, waited=rest.ticks, warning=rest.warning)

    async def observe(
        self, *, screenshot: bool = True, waited: int = 0, warning: str | None = None
    ) -> Content:
        """Show the game unasked."""
        await self.controls.run()  # a paused game wears a banner
        content = await self.desk.observation(screenshot=screenshot)
        content = (Text(warning), *content) if warning else content
        seconds = waited / self.game.rules.ticks_per_second
        at, stats = self.controls.now, self.controls.stats
        await self.record(HostObservation(User(content), seconds, at, stats))
        return content

    async def cut_short(self, call: ToolCall, reason: str) -> None:
        """Not an error, since the caller made none."""
        result = ToolResult(call.id, call.name, (Text(reason),))
        await self.record(ToolEnd(result, self.controls.now, self.controls.stats))

    async def end_turn(self) -> None:
        streaks = self.streaks
        await self.record(TurnEnd(self.turns, self.controls.now, streaks.reading, streaks.silent))

    async def record(self, event: Event, *, durable: bool = False) -> None:
        await self.dialogue.record(event, durable=durable)
        await self.controls.set_replaying(self.dialogue.catching_up)
