"""OpenAI's chat completions, also as OpenRouter, Moonshot, vLLM, Ollama and llama.cpp speak it."""

import re
from collections.abc import Collection, Sequence

import attrs

from actors.model.messages import Reply, ToolCall, ToolResult, text_of
from actors.model.wire.chat_reader import ChatReader
from actors.model.wire.format import (
    NO_TEXT,
    Wire,
    data_url,
    dumps,
    pictures_moved,
    sendable,
)
from actors.model.wire.reader import Json, Reader, Show
from tools.content import Content, Picture, Text
from tools.declaration import ToolSchema

_KEYED = ("openai/", "meta/")  # the models at OpenRouter that take a cache key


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
