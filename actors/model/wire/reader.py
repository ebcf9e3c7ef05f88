"""What the three wire formats have in common when they read a stream."""

import abc
import json
import math
from collections.abc import Callable
from typing import Any

import trio

from actors.model.events import Delta
from actors.model.messages import Reply, StopReason, Thinking, ToolCall, Usage
from actors.model.wire.failures import Failure, Kind, words_in
from tools.content import Text
from tools.fields import MISSHAPEN

Json = dict[str, Any]
Show = Callable[[Delta], None]
Block = Text | Thinking | ToolCall

_SHOW_EVERY_SECONDS = 0.2
_DEEPEST_JSON = 32
_MOST_TOKENS = 10**10


class Reader(abc.ABC):
    """Builds one reply from its events. A failure ends it, and is kept for the caller to raise."""

    def __init__(self, show: Show) -> None:
        self.ended = False
        self.failure: Failure | None = None
        self.begun: float | None = None  # when the first token came
        self.progressed_at = -1.0  # when the last did; a ping is none
        self.usage: Usage | None = None
        self.billed: float | None = None
        self.upstream: str | None = None
        self._stop: str | None = None  # in the provider's words
        self._cut_off = False
        self._show = show
        self._unshown: list[str] = []
        self._thinking = False
        self._shown_at = -math.inf

    def feed(self, data: str) -> None:
        """Take one event's data."""
        try:
            if data == "[DONE]":
                self._done()
            elif data:
                self._take(json.loads(data))
        except Failure as failure:
            self.fail(failure)
        except MISSHAPEN:
            self.fail(Failure(Kind.PASSING, f"An event could not be read: {words_in(data)}"))
        if self.ended:
            self._flush()

    def fail(self, failure: Failure) -> None:
        self.ended, self.failure = True, failure

    def reply(self, author: str) -> Reply:
        try:
            blocks, echo = self._parts()
            content = tuple(filter(None, map(_mended_block, blocks)))
            echo = _mended_json(echo)
            if not _is_shallow(echo, _DEEPEST_JSON):
                raise ValueError("it is nested too deeply")
        except MISSHAPEN as error:
            raise Failure(Kind.PASSING, f"The reply could not be read: {error!r}") from None
        calls = any(isinstance(block, ToolCall) for block in content)
        stop_reason = StopReason.TOOL_USE if calls else StopReason.STOP
        reply = Reply(
            content, StopReason.LENGTH if self._cut_off else stop_reason, self.usage, author, echo
        )
        if not (self._cut_off or calls or reply.text.strip()):
            why = words_in(str(self._stop))
            raise Failure(Kind.PASSING, f"The reply was empty (stop reason: {why}).")
        return reply

    @abc.abstractmethod
    def _take(self, event: Json) -> None: ...

    @abc.abstractmethod
    def _parts(self) -> tuple[list[Block], Any]:
        """The reply's content, with each call's arguments still as sent; and its echo."""

    def _done(self) -> None:
        """The marker that ends a chat stream. Gateways add it to the other formats too."""
        return

    def _progress(self, text: str = "", *, thinking: bool = False) -> None:
        if not isinstance(text, str):
            raise TypeError("not text")
        now = self.progressed_at = trio.current_time()
        if self.begun is None:
            self.begun = now
        if not text:
            return
        if thinking != self._thinking:
            self._flush()
        self._thinking = thinking
        self._unshown.append(text)
        if now - self._shown_at >= _SHOW_EVERY_SECONDS:
            self._shown_at = now
            self._flush()

    def _flush(self) -> None:
        if self._unshown:
            self._show(Delta(mended("".join(self._unshown)), self._thinking))
            self._unshown.clear()


def count(value: Any) -> int:
    tokens = max(0, int(value or 0))
    if tokens > _MOST_TOKENS:
        raise ValueError("not a count of tokens")
    return tokens


def openai_usage(usage: Json, prompt: str, output: str) -> Usage | None:
    """Cached tokens are counted inside the prompt's total. All zeros mean no count at all."""
    details = usage.get(f"{prompt}_details") or {}
    total = count(usage.get(prompt))
    # Moonshot puts its cached tokens beside the totals.
    read = min(total, count(details.get("cached_tokens") or usage.get("cached_tokens")))
    written = min(total - read, count(details.get("cache_write_tokens")))
    # Some servers bill reasoning as output, yet count it only in the grand total.
    made = max(count(usage.get(output)), count(usage.get("total_tokens")) - total if total else 0)
    found = Usage(total - read - written, made, read, written)
    return found if found.total else None


def mended(text: str) -> str:
    """JSON can split a surrogate pair between events, or leave half of one, which no file takes."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _mended_json(value: Any) -> Any:
    return json.loads(mended(json.dumps(value, ensure_ascii=False, allow_nan=False)))


def _mended_block(block: Block) -> Block | None:
    match block:
        case Text(text):
            return Text(mended(text)) if text else None
        case Thinking(text):
            return Thinking(mended(text)) if text else None
    return ToolCall(mended(block.id), mended(block.name), _arguments(mended(block.arguments)))


def _arguments(text: str) -> Any:
    """An object; or, if it is not one that a journal could hold, the text as it came."""
    try:
        value = _mended_json(json.loads(text.strip() or "{}"))
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, dict) and _is_shallow(value, _DEEPEST_JSON) else text


def _is_shallow(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(_is_shallow(item, depth - 1) for item in inner)
