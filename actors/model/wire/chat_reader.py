"""Reading a chat stream. Every server that speaks the format numbers and splits it its own way."""

import json
from typing import Any

import attrs

from actors.model.messages import Thinking, ToolCall
from actors.model.wire.failures import Failure, Kind, from_stream
from actors.model.wire.reader import Block, Json, Reader, Show, mended, openai_usage
from tools.content import Text

_MOST_USD = 1e6  # more than this for one request is not a bill
_REASONING_FIELDS = ("reasoning_content", "reasoning")
_STREAMED_DETAIL_FIELDS = ("text", "summary", "data")


@attrs.define
class _Call:
    id: str = ""
    name: str = ""
    arguments: list[str] = attrs.Factory(list)
    extra: Json = attrs.Factory(dict)

    def goes_on_in(self, call_id: str, name: str) -> bool:
        """Ollama gives every call the index 0 and Gemini none, so the index does not settle it."""
        if call_id and self.id:
            return call_id == self.id
        return not (name and self.name and self._is_whole())  # with no ids, this is the only sign

    def _is_whole(self) -> bool:
        last = next(filter(str.strip, reversed(self.arguments)), "")
        if not last.rstrip().endswith("}"):
            return False  # which spares parsing all of it again for every piece
        try:
            json.loads("".join(self.arguments))
        except ValueError:
            return False
        return True


@attrs.define
class _Detail:
    """A part of OpenRouter's reasoning. Its signature holds only once it is put together again."""

    fields: Json = attrs.Factory(dict)
    streamed: dict[str, list[str]] = attrs.Factory(dict)

    def goes_on_in(self, piece: Json) -> bool:
        both_encrypted = "data" in self.fields and "data" in piece
        return not both_encrypted or piece.get("id") in (None, self.fields.get("id"))

    def add(self, piece: Json) -> None:
        for name, value in piece.items():
            if value and name in _STREAMED_DETAIL_FIELDS:
                self.streamed.setdefault(name, []).append(value)
            if value or name not in self.fields:
                self.fields[name] = value

    def whole(self) -> Json:
        return self.fields | {name: "".join(pieces) for name, pieces in self.streamed.items()}


class ChatReader(Reader):
    def __init__(self, show: Show) -> None:
        super().__init__(show)
        self._text: list[str] = []
        self._reasoning: dict[str, list[str]] = {}
        self._details: list[_Detail] = []
        self._open_details: dict[tuple[object, object], _Detail] = {}  # by type and index
        self._calls: list[_Call] = []
        self._open_calls: dict[object, _Call] = {}  # by index; under None, the newest of all

    def _take(self, event: Json) -> None:
        choice = (event.get("choices") or [{}])[0]
        if usage := event.get("usage") or choice.get("usage"):  # the second is Moonshot's place
            self.usage = openai_usage(usage, "prompt_tokens", "completion_tokens") or self.usage
            self.billed = _billed(usage)
        if isinstance(upstream := event.get("provider"), str):
            self.upstream = mended(upstream)
        if error := event.get("error") or choice.get("error"):
            raise from_stream(error)
        if event.get("object") == "error":  # vLLM's older form
            raise from_stream(event)
        self._take_delta(choice.get("delta") or {})
        self._stop = choice.get("finish_reason") or self._stop

    def _done(self) -> None:
        if self._stop == "error":
            raise Failure(Kind.PASSING, "The reply ended in an error that has no message.")
        self.ended, self._cut_off = True, self._stop == "length"

    def _take_delta(self, delta: Json) -> None:
        thoughts = list(filter(delta.get, _REASONING_FIELDS))
        for name in thoughts:
            self._reasoning.setdefault(name, []).append(delta[name])
        if thoughts:
            self._progress(delta[thoughts[0]], thinking=True)
        for detail in delta.get("reasoning_details") or ():
            self._take_detail(detail)
        if text := delta.get("content") or delta.get("refusal"):
            self._text.append(text)
            self._progress(text)
        for piece in delta.get("tool_calls") or ():
            self._take_call(piece)

    def _take_detail(self, piece: Json) -> None:
        self._progress()
        key = piece.get("type"), piece.get("index")
        detail = self._open_details.get(key)
        if detail is None or not detail.goes_on_in(piece):
            detail = self._open_details[key] = _Detail()
            self._details.append(detail)
        detail.add(piece)

    def _take_call(self, piece: Json) -> None:
        self._progress()
        function, index = piece.get("function") or {}, piece.get("index")
        call_id, name = str(piece.get("id") or ""), function.get("name") or ""
        call = self._open_calls.get(index)
        if call is None or not call.goes_on_in(call_id, name):
            call = self._open_calls[index] = self._open_calls[None] = _Call()
            self._calls.append(call)
        call.id, call.name = call.id or call_id, call.name or name
        if more := function.get("arguments"):
            call.arguments.append(more if isinstance(more, str) else json.dumps(more))
        if extra := piece.get("extra_content"):  # where Gemini puts its signature
            call.extra = {"extra_content": extra}

    def _parts(self) -> tuple[list[Block], Any]:
        echo: Json = {name: "".join(pieces) for name, pieces in self._reasoning.items()}
        details = [detail.whole() for detail in self._details]
        readable = (detail.get("text") or detail.get("summary") or "" for detail in details)
        thinking = next(iter(echo.values()), None) or "".join(readable)
        if details:
            echo["reasoning_details"] = details
        if any(call.extra for call in self._calls):
            echo["calls"] = [call.extra for call in self._calls]
        calls = (ToolCall(call.id, call.name, "".join(call.arguments)) for call in self._calls)
        return [Thinking(thinking), Text("".join(self._text)), *calls], echo or None


def _billed(usage: Json) -> float | None:
    """With one's own upstream key, OpenRouter's `cost` is only its fee."""
    parts = [usage.get("cost")]
    if usage.get("is_byok"):
        parts.append((usage.get("cost_details") or {}).get("upstream_inference_cost"))
    known = [part for part in parts if isinstance(part, int | float) and 0 <= part < _MOST_USD]
    return float(sum(known)) if len(known) == len(parts) else None
