"""OpenAI's chat completions, also as OpenRouter, Moonshot, vLLM, Ollama and llama.cpp speak it."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

import attrs

from actors.model.failures import Failure, Kind, from_stream
from actors.model.messages import Reply, Thinking, ToolCall, ToolResult
from actors.model.wire.format import (
    NO_TEXT,
    Wire,
    data_url,
    dumps,
    pictures_moved,
    sendable,
    text_of,
)
from actors.model.wire.reader import Block, Json, Reader, Show, mended, openai_usage
from tools.content import Content, Picture, Text
from tools.declaration import ToolSchema

_KEYED = ("openai/", "meta/")  # the models at OpenRouter that take a cache key
_MOST_USD = 1e6  # more than this for one request is not a bill
_REASONING_FIELDS = ("reasoning_content", "reasoning")


class Chat(Wire):
    def headers(self) -> dict[str, str]:
        session = {"x-session-id": self.run_id} if self.endpoint.openrouter else {}
        return super().headers() | session

    def envelope(self, system: str, tools: Sequence[ToolSchema]) -> Json:
        endpoint = self.endpoint
        from_openai = endpoint.first_party or re.match(r"gpt-\d|o\d", endpoint.model)
        request: Json = {
            "model": endpoint.model,
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_completion_tokens" if from_openai else "max_tokens": endpoint.settings.max_tokens,
        }
        if endpoint.first_party or (endpoint.openrouter and endpoint.model.startswith(_KEYED)):
            request["prompt_cache_key"] = self.run_id
        if effort := endpoint.settings.reasoning:
            routed = {"reasoning": {"effort": effort}}
            request |= routed if endpoint.openrouter else {"reasoning_effort": effort}
        if tools:  # vLLM refuses an empty list
            request["tools"] = [{"type": "function", "function": attrs.asdict(t)} for t in tools]
        opening = self._message("system", (Text(system),))
        if self._claude and system:
            for part in (*request.get("tools", ())[-1:], opening["content"][-1]):
                part["cache_control"] = self.cache_mark
        return request | {"messages": [opening] if system else []}

    def prompt(self, results: Sequence[ToolResult], rest: Content) -> list[Json]:
        # A tool message takes no image. Some models accept one there, and do not see it.
        results, rest = pictures_moved(results, rest)
        messages = [self._message("tool", r.content, tool_call_id=r.tool_call_id) for r in results]
        return messages + ([self._message("user", rest)] if rest else [])

    def response(self, reply: Reply, *, displaced: bool) -> list[Json]:
        echo = dict(reply.echo or {})
        extras = echo.pop("calls", None) or [{}] * len(reply.calls)
        if displaced and self._claude:
            echo = {}  # its reasoning is signed over all that came before
        text = reply.text if reply.text.strip() else None if reply.calls else NO_TEXT
        message = {"role": "assistant", "content": text, **echo}
        if reply.calls:
            calls = zip(map(sendable, reply.calls), extras, strict=True)
            message["tool_calls"] = [_call(call) | extra for call, extra in calls]
            if "kimi" in self.endpoint.model.lower() and not echo:
                # Kimi refuses a call without reasoning, which one from a fork's past has not.
                message["reasoning_content"] = reply.thinking or "(none)"
        return [message]

    def reader(self, show: Show) -> Reader:
        return ChatReader(show)

    def marked_turns(self, count: int, pinned: int) -> Collection[int]:
        return (count - 3, count - 1) if self._claude else ()

    @property
    def _claude(self) -> bool:
        """Behind a router Claude still caches only what is marked."""
        return self.endpoint.model.lstrip("~").startswith("anthropic/")

    def _message(self, role: str, content: Content, **fields: str) -> Json:
        """Plain text goes as a string, which every chat template takes; a mark needs a part."""
        if self._claude or any(isinstance(part, Picture) for part in content):
            return {"role": role, **fields, "content": [_part(part) for part in content]}
        return {"role": role, **fields, "content": text_of(content)}


def _part(part: Text | Picture) -> Json:
    if isinstance(part, Text):
        return {"type": "text", "text": part.text}
    return {"type": "image_url", "image_url": {"url": data_url(part)}}


def _call(call: ToolCall) -> Json:
    function = {"name": call.name, "arguments": dumps(call.arguments).decode()}
    return {"id": call.id, "type": "function", "function": function}


@attrs.define
class _Call:
    id: str
    index: int | None
    name: str = ""
    arguments: list[str] = attrs.Factory(list)
    extra: Json = attrs.Factory(dict)


class ChatReader(Reader):
    def __init__(self, show: Show) -> None:
        super().__init__(show)
        self._text: list[str] = []
        self._reasoning: dict[str, list[str]] = {}
        self._details: list[Json] = []
        self._calls: list[_Call] = []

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
        thoughts = [name for name in _REASONING_FIELDS if delta.get(name)]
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
        """A signature holds only over a whole detail, so its pieces are put together again."""
        self._progress()
        for detail in reversed(self._details):
            same = all(detail.get(name) == piece.get(name) for name in ("type", "index"))
            if same and not ("data" in detail and "data" in piece and _other_id(detail, piece)):
                for name, value in piece.items():
                    if name in ("text", "summary", "data") and value:
                        detail[name] = (detail.get(name) or "") + value
                    elif value:
                        detail[name] = value
                return
        self._details.append(dict(piece))

    def _take_call(self, piece: Json) -> None:
        self._progress()
        function = piece.get("function") or {}
        call = self._call_of(str(piece.get("id") or ""), piece.get("index"), function.get("name"))
        call.name = call.name or function.get("name") or ""
        arguments = function.get("arguments") or ""
        call.arguments.append(arguments if isinstance(arguments, str) else json.dumps(arguments))
        if extra := piece.get("extra_content"):  # where Gemini puts its signature
            call.extra = {"extra_content": extra}

    def _call_of(self, call_id: str, index: int | None, name: str | None) -> _Call:
        """Ollama gives every call the index 0 and Gemini none, so a new id also starts a call."""
        for call in reversed(self._calls):
            if index is not None and call.index != index:
                continue
            if call_id and call.id and call_id != call.id:
                break
            if name and call.name and not (call_id and call.id) and _is_whole(call):
                break  # with no ids at all, a second name is the only sign
            call.id = call.id or call_id
            return call
        self._calls.append(_Call(call_id, index))
        return self._calls[-1]

    def _parts(self) -> tuple[list[Block], Any]:
        echo: Json = {name: "".join(pieces) for name, pieces in self._reasoning.items()}
        details = (detail.get("text") or detail.get("summary") or "" for detail in self._details)
        thinking = next(iter(echo.values()), None) or "".join(details)
        if self._details:
            echo["reasoning_details"] = self._details
        if any(call.extra for call in self._calls):
            echo["calls"] = [call.extra for call in self._calls]
        calls = (ToolCall(call.id, call.name, "".join(call.arguments)) for call in self._calls)
        return [Thinking(thinking), Text("".join(self._text)), *calls], echo or None


def _other_id(detail: Json, piece: Json) -> bool:
    return piece.get("id") not in (None, detail.get("id"))


def _is_whole(call: _Call) -> bool:
    try:
        json.loads("".join(call.arguments))
    except ValueError:
        return False
    return True


def _billed(usage: Json) -> float | None:
    """With one's own upstream key, OpenRouter's `cost` is only its fee."""
    parts = [usage.get("cost")]
    if usage.get("is_byok"):
        parts.append((usage.get("cost_details") or {}).get("upstream_inference_cost"))
    known = [part for part in parts if isinstance(part, int | float) and 0 <= part < _MOST_USD]
    return float(sum(known)) if len(known) == len(parts) else None
