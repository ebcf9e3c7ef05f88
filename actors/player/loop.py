"""The turn loop: pause, ask, play the reply, and again, until something ends the episode."""

from typing import Any, NoReturn

import trio

from actors.endings import Cause, Ended
from actors.events import PreparationMessage
from actors.model.asking import Answer, Compacted, Purpose, accepts_briefing
from actors.model.messages import Reply, StopReason, User
from actors.player.turns import TurnRunner
from tools.content import Content, Text

STANDS_STILL = "The game is loaded and paused, and its clock has not started."
RUNS_ALREADY = "The game is loaded, and its clock is running already."
PREPARE = (
    "Study the guide, and plan your opening. Call no tool yet. End your reply with a line that "
    "holds only the word BEGIN."
)
NOT_BEGUN = (
    "The game has not started. Reply briefly, call no tool, and end with a line that holds only "
    "the word BEGIN."
)
BE_BRIEF = (
    "Your last reply reached the output limit, so it was dropped and none of its calls ran. "
    "Think less, and make fewer calls."
)


async def play(runner: TurnRunner[Any]) -> NoReturn:
    await prepare(runner)
    await play_on(runner)


async def prepare(runner: TurnRunner[Any]) -> None:
    await runner.record(PreparationMessage(User(await _preparation(runner))))
    tries = runner.game.rules.preparation_replies
    for attempt in range(tries):
        if attempt:
            await runner.dialogue.say(NOT_BEGUN)
        reply = await _ask(runner, Purpose.PREPARATION)
        if isinstance(reply, Reply) and begins_play(reply):
            return
    raise Ended(Cause.NO_BEGIN, f"None of {tries} preparation replies ended with BEGIN.")


def begins_play(reply: Reply) -> bool:
    return reply.stop_reason is not StopReason.LENGTH and accepts_briefing(reply)


async def play_on(runner: TurnRunner[Any]) -> NoReturn:
    await runner.observe()
    while True:
        reply = await _whole_reply(runner)
        await runner.play(reply.calls, reply.thinking or reply.text)


async def _whole_reply(runner: TurnRunner[Any]) -> Reply:
    cut_off = 0
    while True:
        answer = await _ask(runner, Purpose.GAMEPLAY)
        if isinstance(answer, Compacted):
            await runner.observe()
        elif answer.stop_reason is not StopReason.LENGTH:
            return answer
        elif (cut_off := cut_off + 1) < runner.game.rules.cut_off_replies:
            await runner.dialogue.say(BE_BRIEF)
        else:
            detail = f"{cut_off} replies in one turn reached the output limit (model.max_tokens)."
            raise Ended(Cause.CUT_OFF, detail)


async def _ask(runner: TurnRunner[Any], purpose: Purpose) -> Answer:
    permit = await runner.controls.pause()
    # Checked between requests, since giving one up would waste what it costs.
    if runner.controls.wall_seconds_left <= 0 and not runner.dialogue.recorded:
        raise Ended(Cause.WALL_LIMIT, "The wall limit (run.wall_limit_minutes) is reached.")
    answer = await runner.dialogue.ask(permit, purpose, runner.desk.notes)
    await runner.controls.set_replaying(runner.dialogue.catching_up)
    return answer


async def _preparation(runner: TurnRunner[Any]) -> Content:
    guide: Content = ()
    if runner.controls.has_eyes and not runner.dialogue.catching_up:
        guide = await trio.to_thread.run_sync(runner.game.briefing.guide)
    if (playbook := runner.desk.notes.playbook) is not None:
        written = playbook.text or "(empty, as this is your first game)"
        guide = (*guide, Text(f"Your playbook, at revision {playbook.revision}:\n{written}"))
    pace = runner.game.pace
    clock = STANDS_STILL if pace.stepped or pace.pause_key else RUNS_ALREADY
    return (*guide, Text(f"{clock} {PREPARE}"))
