"""Anthropic's Messages."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from actors.model.messages import Reply, Thinking, ToolCall, ToolResult, Usage
from actors.model.wire.failures import Failure, Kind, from_stream
from actors.model.wire.format import NO_TEXT, Base64, Wire, pictures_moved, sendable
from actors.model.wire.reader import Block, Json, Reader, Show, count
from tools.content import Content, Picture, Text
from tools.declaration import ToolSchema

_THINKING = ("thinking", "redacted_thinking")
_USAGE_NAMES = (  # in the order of `Usage`
    "input_tokens",
    "output_tokens",
    "cache_read_input_tokens",
    "cache_creation_input_tokens",
)
_DELTA_FIELDS = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}


class Anthropic(Wire):
    def headers(self) -> dict[str, str]:
        key = {"x-api-key": self.endpoint.key} if self.endpoint.key else {}
        return key | {"anthropic-version": "2023-06-01"}

    def envelope(self, system: str, tools: Sequence[ToolSchema]) -> Json:
        settings = self.endpoint.settings
        request: Json = {
            "model": self.endpoint.model,
            "stream": True,
            "max_tokens": settings.max_tokens,
        }
        if settings.reasoning == "none":
            request["thinking"] = {"type": "disabled"}
        elif settings.reasoning:
            request["thinking"] = {"type": "adaptive"}
            request["output_config"] = {"effort": settings.reasoning.replace("minimal", "low")}
        if tools:
            request["tools"] = [
                {"name": t.name, "description": t.description, "input_schema": t.parameters}
                for t in tools
            ]
        if system:
            request["system"] = [_block(Text(system)) | {"cache_control": self.cache_mark}]
        return request | {"messages": []}

    def prompt(self, results: Sequence[ToolResult], rest: Content) -> list[Json]:
        if not self.images_in_results:
            results, rest = pictures_moved(results, rest)
        return [{"role": "user", "content": [*map(_result, results), *map(_block, rest)]}]

    def response(self, reply: Reply, *, displaced: bool) -> list[Json]:
        """The echo is the reply's blocks in order, with a blank for each call."""
        plain = [_block(Text(reply.text)), *[{"type": "tool_use"}] * len(reply.calls)]
        calls, blocks = map(sendable, reply.calls), []
        for block in reply.echo or plain:
            if block["type"] == "tool_use":
                call = next(calls)
                blocks.append(block | {"id": call.id, "name": call.name, "input": call.arguments})
            elif block["type"] in _THINKING:
                # Claude signs its thinking over all that came before it.
                blocks += [] if displaced else [block]
            elif block["text"].strip():  # it sends empty text, but does not take it back
                blocks.append(block)
        return [{"role": "assistant", "content": blocks or [_block(Text(NO_TEXT))]}]

    def reader(self, show: Show) -> Reader:
        return AnthropicReader(show)

    def marked_turns(self, count: int, pinned: int) -> Collection[int]:
        # A mark looks back only 20 blocks, so the end of the last request has one of its own.
        return (pinned - 1, count - 3, count - 1)


def _block(part: Text | Picture) -> Json:
    if isinstance(part, Text):
        return {"type": "text", "text": part.text}
    source = {"type": "base64", "media_type": part.mime_type, "data": Base64(part)}
    return {"type": "image", "source": source}


def _result(result: ToolResult) -> Json:
    block = {
        "type": "tool_result",
        "tool_use_id": result.tool_call_id,
        "content": [_block(part) for part in result.content],
    }
    return block | ({"is_error": True} if result.is_error else {})


class AnthropicReader(Reader):
    def __init__(self, show: Show) -> None:
        super().__init__(show)
        self._blocks: dict[int, Json] = {}
        self._pieces: dict[tuple[int, str], list[str]] = {}
        self._counts: Json = {}

    def _take(self, event: Json) -> None:
        match event.get("type"):
            case "message_start":
                self._count(event["message"])
            case "content_block_start":
                self._blocks[event["index"]] = dict(event["content_block"])
            case "content_block_delta":
                self._take_delta(event["index"], event["delta"])
            case "message_delta":
                self._stop = event["delta"].get("stop_reason") or self._stop
                self._count(event)
                # Only now: the counts at the start say nothing of the output of a broken stream.
                usage = Usage(*(count(self._counts.get(name)) for name in _USAGE_NAMES))
                self.usage = usage if usage.total else None
            case "message_stop":
                if self._stop == "model_context_window_exceeded":
                    raise Failure(Kind.TOO_LONG, f"The reply stopped: {self._stop}.")
                self.ended, self._cut_off = True, self._stop == "max_tokens"
            case _ if event.get("error"):
                raise from_stream(event["error"])

    def _count(self, holder: Json) -> None:
        """Counts are cumulative, so the last one given stands."""
        self._counts |= {k: v for k, v in (holder.get("usage") or {}).items() if v is not None}

    def _take_delta(self, index: int, delta: Json) -> None:
        if (name := _DELTA_FIELDS.get(delta["type"])) and (piece := delta[name]):
            self._pieces.setdefault((index, name), []).append(piece)
            shown = piece if name in ("text", "thinking") else ""
            self._progress(shown, thinking=name == "thinking")

    def _parts(self) -> tuple[list[Block], Any]:
        for (index, name), pieces in self._pieces.items():
            self._blocks[index][name] = (self._blocks[index].get(name) or "") + "".join(pieces)
        content: list[Block] = []
        echo = []
        for block in self._blocks.values():
            if block["type"] == "text":
                text = Text(block["text"] or "")
                content.append(text)
                echo.append(_block(text))
            elif block["type"] == "tool_use":
                arguments = block.get("partial_json") or json.dumps(block.get("input") or {})
                content.append(ToolCall(block.get("id") or "", block["name"], arguments))
                echo.append({"type": "tool_use"})
            elif block["type"] in _THINKING:
                content.append(Thinking(block.get("thinking", "")))
                echo.append(block)
        return content, echo if any(block["type"] in _THINKING for block in echo) else None
