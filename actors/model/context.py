"""How large a conversation is, and what is asked of the model when it must be shortened."""

import json
from collections.abc import Iterable, Sequence

import attrs

from actors.model.conversation import Prompt, Response, Turn
from actors.model.messages import Reply, ToolResult, User
from tools.content import Picture, Text
from tools.declaration import ToolSchema

BYTES_PER_TOKEN = 2.5  # low, so that an estimate errs high
COMPACT_ABOVE = 0.65  # of the context budget
HANDOFF_ROOM = 4096  # tokens that a handoff request leaves free for its reply
HANDOFF_CHARACTERS = 40  # at least
HANDOFF_BYTES = 12_000  # at most

HANDOFF_INSTRUCTION = (
    "The game is paused, and this conversation is about to be shortened. Write a handoff for "
    "yourself: with the briefing, your plan and your notebook, it is all that you will remember. "
    "Give your progress and the evidence for it, the decisions that you made and why, what "
    "failed, what you are unsure of, and your next steps. Keep exact places and figures. "
    "Answer in plain text of at most 1,500 words, and call no tool."
)


@attrs.frozen
class Gauge:
    """Estimates tokens, given the part of every request that is not conversation."""

    system_bytes: int
    tool_bytes: int
    image_tokens: int

    @classmethod
    def of(cls, system: str, tools: Sequence[ToolSchema], image_tokens: int) -> "Gauge":
        schemas = sum(len(Text.of(attrs.astuple(tool)).text.encode()) for tool in tools)
        return cls(len(system.encode()), schemas, image_tokens)

    def tokens(self, turns: Sequence[Turn]) -> int:
        """The provider's last count, and an estimate of only what was added since."""
        added = 0.0
        for turn in reversed(turns):
            if isinstance(turn, Prompt):
                added += _text_bytes(turn) / BYTES_PER_TOKEN + turn.pictures * self.image_tokens
                continue
            added += len((turn.reply.thinking + _told(turn.reply)).encode()) / BYTES_PER_TOKEN
            if turn.prompt_tokens:
                return turn.prompt_tokens + round(added)
        return round(added + (self.system_bytes + self.tool_bytes) / BYTES_PER_TOKEN)


def handoff_in(reply: Reply) -> str | None:
    """A reply that runs long is cut, not paid for again."""
    text = reply.text.strip()
    if reply.calls or len(text) < HANDOFF_CHARACTERS:
        return None
    return text.encode()[:HANDOFF_BYTES].decode(errors="ignore")


def transcript(turns: Sequence[Turn], most_bytes: int) -> str:
    """Turns as plain text. If they are too long the middle goes: the first may hold a handoff."""
    first, *rest = (
        f"[You]\n{_told(turn.reply)}" if isinstance(turn, Response) else f"[Game]\n{_heard(turn)}"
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


def _texts(parts: Iterable[Text | Picture]) -> list[str]:
    return [part.text for part in parts if isinstance(part, Text)]


def _text_bytes(prompt: Prompt) -> int:
    return sum(len(text.encode()) for said in prompt.said for text in _texts(said.content))


def _heard(prompt: Prompt) -> str:
    return "\n".join(
        (f"{said.tool_name}: " if isinstance(said, ToolResult) else "")
        + "\n".join(_texts(said.content))
        for said in prompt.said
    )


def _told(reply: Reply) -> str:
    calls = (f"{c.name} {json.dumps(c.arguments, ensure_ascii=False)}" for c in reply.calls)
    return "\n".join(filter(None, [reply.text, *calls]))
