"""The interview actor: what the model is asked once the score is on disk and the game is closed."""

import json
from collections.abc import Sequence

import attrs
import trio

from actors.endings import Ended
from actors.events import FinalObservation, HostMessage, InterviewEnded, NotesChanged
from actors.mailbox import Inbox, Message, serve
from actors.model.asking import Purpose
from actors.model.messages import Reply, StopReason, ToolResult
from actors.permits import GameClosed
from actors.player.dialogue import Dialogue
from tools.content import Text
from tools.notes import PAGE_BYTES, Notes, Page

LIMIT_SECONDS = 30 * 60
NO_TOOLS = "The game is closed, so no tool works. Answer in text."


@attrs.frozen
class Reflect(Message[Notes]):
    """Have the model rewrite its playbook. Comes before the interview, which gives hints."""

    result: FinalObservation
    notes: Notes


@attrs.frozen
class Interview(Message[None]):
    result: FinalObservation
    notes: Notes


async def run_interview(inbox: Inbox, *, dialogue: Dialogue) -> None:
    async def handle(message: Reflect | Interview) -> Notes | None:
        if isinstance(message, Reflect):
            return await _reflect(dialogue, message.result, message.notes)
        await _interview(dialogue, message.result.questions, message.notes)
        return None

    await serve(inbox, handle)


async def _interview(
    dialogue: Dialogue, questions: Sequence[tuple[str, str]], notes: Notes
) -> None:
    verdict = InterviewEnded("stopped")
    try:
        await dialogue.say(
            "The game is over and your result is recorded. Nothing that you say now changes it. "
            "Answer each question under its own heading, copied exactly. Call no tool.\n\n"
            + "\n\n".join(f"## {title}\n{text}" for title, text in questions)
        )
        with trio.fail_after(LIMIT_SECONDS):
            reply = await _text_reply(dialogue, Purpose.INTERVIEW, notes, tries=3)
        failure = None if reply else "The model gave no answer in text."
        verdict = InterviewEnded("failed" if failure else "completed", failure)
    except trio.TooSlowError:
        verdict = InterviewEnded("failed", "The model took over 30 minutes.")
    except Ended as ended:
        verdict = InterviewEnded("stopped", str(ended))
    finally:
        with trio.CancelScope(shield=True):
            await dialogue.journal.note(verdict)


async def _reflect(dialogue: Dialogue, result: FinalObservation, notes: Notes) -> Notes:
    old = notes.playbook or Page()
    await dialogue.say(
        f"The game is over. Its final reading: {json.dumps(result.stats)}\n\n"
        f"Your playbook so far:\n{old.text or '(empty)'}\n\n"
        "Only the playbook carries over to your next game. Write it again in full, with what you "
        f"have learned, in at most {PAGE_BYTES} bytes. Reply with its text alone; call no tool."
    )
    reply = await _text_reply(dialogue, Purpose.REFLECTION, notes, tries=2)
    if reply and reply.stop_reason is not StopReason.LENGTH:
        text = reply.text.strip()
        if len(text.encode(errors="replace")) <= PAGE_BYTES:
            notes = attrs.evolve(notes, playbook=Page(old.revision + 1, text))
    await dialogue.record(NotesChanged(notes, reflected=True), durable=True)
    return notes


async def _text_reply(
    dialogue: Dialogue, purpose: Purpose, notes: Notes, tries: int
) -> Reply | None:
    for attempt in range(tries):
        if attempt:
            await dialogue.say(NO_TOOLS)
        reply = await dialogue.ask(GameClosed(), purpose, notes)
        assert isinstance(reply, Reply)
        calls = () if reply.stop_reason is StopReason.LENGTH else reply.calls
        for call in calls:
            refusal = ToolResult(call.id, call.name, (Text(NO_TOOLS),), is_error=True)
            await dialogue.record(HostMessage(refusal))
        if reply.text.strip() and not calls:
            return reply
    return None
