"""What is asked of the model when its conversation must be shortened."""

from collections.abc import Sequence

from actors.model.context.conversation import Prompt, Response, Turn
from actors.model.messages import Reply, ToolResult, User, text_of
from tools.content import Text

HANDOFF_CHARACTERS = 40  # at least
HANDOFF_BYTES = 12_000  # at most

HANDOFF_INSTRUCTION = (
    "The game is paused, and this conversation is about to be shortened. Write a handoff for "
    "yourself: with the briefing, your plan and your notebook, it is all that you will remember. "
    "Give your progress and the evidence for it, the decisions that you made and why, what "
    "failed, what you are unsure of, and your next steps. Keep exact places and figures. "
    "Answer in plain text of at most 1,500 words, and call no tool."
)


def written_in(reply: Reply) -> str | None:
    """A reply that runs long is cut, not paid for again."""
    text = reply.text.strip()
    if reply.calls or len(text) < HANDOFF_CHARACTERS:
        return None
    return text.encode()[:HANDOFF_BYTES].decode(errors="ignore")


def transcript(turns: Sequence[Turn], most_bytes: int) -> str:
    """Turns as plain text. If they are too long the middle goes: the first may hold a handoff."""
    first, *rest = (
        f"[You]\n{turn.as_text()}" if isinstance(turn, Response) else f"[Game]\n{_heard(turn)}"
        for turn in turns
    )
    head = first.encode()[: most_bytes // 2 if rest else most_bytes]
    tail, gap = "\n\n".join(rest).encode(), b"\n\n"
    if len(head) + len(tail) > most_bytes:
        gap = b"\n\n[Part of the game is left out here.]\n\n"
        tail = tail[len(tail) - max(0, most_bytes - len(head) - len(gap)) :]
    return (head + gap + tail).decode(errors="ignore").rstrip()


def plain_prompt(*texts: str) -> Prompt:
    return Prompt((User(tuple(map(Text, texts))),))


def _heard(prompt: Prompt) -> str:
    return "\n".join(
        (f"{said.tool_name}: " if isinstance(said, ToolResult) else "") + text_of(said.content)
        for said in prompt.said
    )
