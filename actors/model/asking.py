"""The message that the model actor takes, and what it answers."""

import enum

import attrs

from actors.mailbox import Message
from actors.model.messages import Reply, Said
from actors.permits import Paused, Permit
from tools.notes import Notes


class Purpose(enum.StrEnum):
    PREPARATION = "preparation"
    GAMEPLAY = "gameplay"
    COMPACTION = "compaction"  # the model actor's own requests
    REFLECTION = "reflection"
    INTERVIEW = "interview"


@attrs.frozen
class Compacted:
    """The conversation was shortened instead. Take a screenshot and ask again."""


Answer = Reply | Compacted


@attrs.frozen
class Ask(Message[Answer]):
    """Add `news`, which the sender has journalled, to the conversation, and get the next reply."""

    permit: Permit = attrs.field()
    purpose: Purpose
    news: tuple[Said, ...]
    notes: Notes  # what survives a compaction

    @permit.validator
    def _still_paused(self, _: object, permit: Permit) -> None:
        if isinstance(permit, Paused) and permit.handed_back:
            raise RuntimeError("this permit went back to the clock, so the game may be running")


def accepts_briefing(reply: Reply) -> bool:
    """A preparation reply must call no tool and close with the line BEGIN, emphasis aside."""
    lines = reply.text.strip().splitlines()
    return not reply.calls and bool(lines) and lines[-1].strip(" \t*_`#.") == "BEGIN"
