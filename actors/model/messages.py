"""The one conversation model behind every wire format, in the shape that the journal stores."""

import enum
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import attrs

from tools.content import Content, Picture, Text


@attrs.frozen
class Thinking:
    thinking: str


@attrs.frozen
class ToolCall:
    id: str
    name: str
    arguments: Any  # an object; or, if the model sent something else, its text


@attrs.frozen
class Usage:
    input: int = 0  # uncached
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    @property
    def prompt(self) -> int:
        return self.input + self.cache_read + self.cache_write

    @property
    def total(self) -> int:
        return self.prompt + self.output

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(sum, zip(attrs.astuple(self), attrs.astuple(other), strict=True)))


class StopReason(enum.StrEnum):
    STOP = "stop"
    TOOL_USE = "toolUse"
    LENGTH = "length"


@attrs.frozen
class User:
    content: Content


@attrs.frozen
class Reply:
    content: tuple[Text | Thinking | ToolCall, ...]
    stop_reason: StopReason
    usage: Usage | None = None
    author: str = ""  # the wire format and model, since only they can read `echo`
    echo: Any = None  # JSON that the provider wants back unchanged: signed reasoning and the like

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        return tuple(block for block in self.content if isinstance(block, ToolCall))

    @property
    def text(self) -> str:
        return "".join(block.text for block in self.content if isinstance(block, Text))

    @property
    def thinking(self) -> str:
        return "".join(block.thinking for block in self.content if isinstance(block, Thinking))


@attrs.frozen
class ToolResult:
    tool_call_id: str
    tool_name: str
    content: Content
    is_error: bool = False


Said = User | ToolResult  # to the model
LoadPicture = Callable[[Picture], Picture]  # gives a recorded picture its data back


def text_of(content: Content) -> str:
    return "\n".join(part.text for part in content if isinstance(part, Text))


def with_pictures(said: Said, change: Callable[[Picture], Text | Picture]) -> Said:
    """The same message with each of its pictures changed."""
    content = tuple(change(part) if isinstance(part, Picture) else part for part in said.content)
    return attrs.evolve(said, content=content)


class Script(Protocol):
    """A player that is a program. It sees what a model is sent, and nothing else.

    It must be a function of those messages: a resumed run rebuilds it by showing them again.
    """

    def play(self, news: Sequence[Said]) -> Sequence[tuple[str, dict[str, Any]]]:
        """The next reply's calls, as tool names with arguments, given what came since the last."""
