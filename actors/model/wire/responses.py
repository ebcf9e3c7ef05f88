"""OpenAI's Responses, with nothing stored at the provider."""

from collections.abc import Sequence
from typing import Any, ClassVar

import attrs

from actors.model.messages import Reply, Thinking, ToolCall, ToolResult, text_of
from actors.model.wire.failures import from_stream
from actors.model.wire.format import (
    NO_TEXT,
    Wire,
    data_url,
    dumps,
    pictures_moved,
    sendable,
)
from actors.model.wire.reader import Block, Json, Reader, Show, openai_usage
from tools.content import Content, Picture, Text
from tools.declaration import ToolSchema

_THINKING_DELTAS = ("response.reasoning_summary_text.delta", "response.reasoning_text.delta")
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


class Responses(Wire):
    list_name: ClassVar[str] = "input"

    def envelope(self, system: str, tools: Sequence[ToolSchema]) -> Json:
        settings = self.endpoint.settings
        request: Json = {
            "model": self.endpoint.model,
            "stream": True,
            "store": False,
            "max_output_tokens": settings.max_tokens,
            "prompt_cache_key": self.run_id,
        }
        if not self.endpoint.model.startswith("gpt-4"):  # which has no reasoning, and refuses this
            request["include"] = ["reasoning.encrypted_content"]
        if settings.reasoning:
            request["reasoning"] = {"effort": settings.reasoning, "summary": "auto"}
        if tools:
            # Strict, the default here, would make every optional parameter required.
            request["tools"] = [
                {"type": "function", **attrs.asdict(tool), "strict": False} for tool in tools
            ]
        return request | ({"instructions": system} if system else {}) | {"input": []}

    def prompt(self, results: Sequence[ToolResult], rest: Content) -> list[Json]:
        if not self.images_in_results:
            results, rest = pictures_moved(results, rest)
        message = {"type": "message", "role": "user", "content": [_part(part) for part in rest]}
        return [*map(_output, results), *([message] if rest else [])]

    def response(self, reply: Reply, *, displaced: bool) -> list[Json]:
        """The echo is the reply's items, whole and in order: reasoning needs its successor."""
        calls = map(sendable, reply.calls)
        if reply.echo:
            return [
                item | _call(next(calls)) if item["type"] == "function_call" else item
                for item in reply.echo
            ]
        if reply.calls and not reply.text.strip():
            return [*map(_call, calls)]
        text = {"type": "output_text", "text": reply.text if reply.text.strip() else NO_TEXT}
        return [{"type": "message", "role": "assistant", "content": [text]}, *map(_call, calls)]

    def reader(self, show: Show) -> Reader:
        return ResponsesReader(show, self.endpoint.settings.max_tokens)


def _part(part: Text | Picture) -> Json:
    if isinstance(part, Text):
        return {"type": "input_text", "text": part.text}
    return {"type": "input_image", "image_url": data_url(part), "detail": "auto"}


def _output(result: ToolResult) -> Json:
    seen = any(isinstance(part, Picture) for part in result.content)
    output = [_part(part) for part in result.content] if seen else text_of(result.content)
    return {"type": "function_call_output", "call_id": result.tool_call_id, "output": output}


def _call(call: ToolCall) -> Json:
    arguments = dumps(call.arguments).decode()
    return {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments}


class ResponsesReader(Reader):
    def __init__(self, show: Show, max_tokens: int) -> None:
        super().__init__(show)
        self._max_tokens = max_tokens
        self._items: list[Json] = []

    def _take(self, event: Json) -> None:
        kind = event.get("type") or ""
        if kind == "response.output_item.done":  # the copy in `.added` may be partial
            self._items.append(event["item"])
            if self.begun is not None:
                self._progress()
        elif kind in _LAST_EVENTS:
            self._end(kind, event["response"])
        elif kind == "error" or event.get("error"):
            raise from_stream(event.get("error") or event)
        elif kind.endswith(".delta") and event.get("delta"):
            thinking = kind in _THINKING_DELTAS
            shown = thinking or kind == "response.output_text.delta"
            self._progress(event["delta"] if shown else "", thinking=thinking)

    def _end(self, kind: str, response: Json) -> None:
        self.usage = openai_usage(response.get("usage") or {}, "input_tokens", "output_tokens")
        if kind == "response.failed":
            raise from_stream(response.get("error") or "the response failed")
        self._items = self._items or response.get("output") or []
        self._stop = (response.get("incomplete_details") or {}).get("reason") or kind
        incomplete = kind == "response.incomplete" and self._stop != "content_filter"
        # llama.cpp calls a reply completed even when the limit cut it off.
        self._cut_off = incomplete or bool(self.usage and self.usage.output >= self._max_tokens)
        self.ended = True

    def _parts(self) -> tuple[list[Block], Any]:
        content: list[Block] = []
        for item in self._items:
            if item["type"] == "function_call":
                arguments = item.get("arguments") or ""
                content.append(ToolCall(item.get("call_id") or "", item["name"], arguments))
            elif item["type"] == "message":
                content.append(Text("".join(_texts(item["content"]))))
            elif item["type"] == "reasoning":
                parts = item.get("summary") or item.get("content") or ()
                content.append(Thinking("\n\n".join(_texts(parts))))
        return content, self._echo()

    def _echo(self) -> list[Json] | None:
        """Unstored reasoning can go back only if it came encrypted, and something follows it."""
        items = list(self._items)
        while items and items[-1]["type"] == "reasoning":
            items.pop()
        reasoning = [item for item in items if item["type"] == "reasoning"]
        if not all(item.get("encrypted_content") for item in reasoning):
            return None
        return items if reasoning or any(item.get("phase") for item in items) else None


def _texts(parts: Sequence[Json]) -> list[str]:
    return [part.get("text") or part.get("refusal") or "" for part in parts]
