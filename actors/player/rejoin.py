"""Taking up a game that cannot be replayed, where an earlier attempt left it."""

from collections.abc import Sequence
from typing import Any, NoReturn

from actors.events import Event, ToolEnd, ToolStart, TurnEnd
from actors.model.asking import Purpose
from actors.model.events import Replied
from actors.model.messages import Reply, StopReason
from actors.player.loop import play_on
from actors.player.turn_end import Streaks
from actors.player.turns import TurnRunner


async def rejoin(runner: TurnRunner[Any], past: Sequence[Event]) -> NoReturn:
    """Finishes the turn that was cut short, without running any of its calls twice."""
    unfinished: Reply | None = None
    started, answered = set[str](), set[str]()
    for event in past:
        match event:
            case Replied(kind=Purpose.GAMEPLAY) if event.message.stop_reason != StopReason.LENGTH:
                unfinished = event.message
            case ToolStart():
                started.add(event.tool_call_id)
            case ToolEnd():
                answered.add(event.result.tool_call_id)
            case TurnEnd():
                unfinished, runner.turns = None, event.turn
                runner.streaks = Streaks(event.reading_turns, event.silent_turns)
    if unfinished:
        for call in unfinished.calls:
            if call.id in started - answered:
                await runner.cut_short(
                    call, "This call was interrupted. Look before you repeat it."
                )
        waiting = [call for call in unfinished.calls if call.id not in started]
        if waiting or not unfinished.calls:
            await runner.play(waiting)
        else:
            runner.turns += 1
            await runner.end_turn()
    await play_on(runner)
