"""The game's tools, one at a time or several to a turn."""

import functools
from collections.abc import Iterator
from http import HTTPStatus
from typing import Literal

import attrs
from starlette.responses import Response

from actors.model.messages import ToolResult
from actors.player.turns import Played
from arena.web.host import MOST_CALLS, Call, Host
from arena.web.http.endpoint import Asked, Endpoint, NoOptions, file_response, json_response
from arena.web.pictures import in_base64
from arena.web.refusal import Refusal
from arena.web.stream.activity import Json
from tools.content import Content, Text
from tools.fields import field

TURN_SUMMARY = "Make several calls as one turn. They run in order, and each has its own result."
TURN_SCHEMA: Json = {
    "type": "object",
    "properties": {
        "calls": {
            "type": "array",
            "minItems": 1,
            "maxItems": MOST_CALLS,
            "items": {
                "type": "object",
                "properties": {
                    "name": {"type": "string", "description": "One of the game's tools."},
                    "arguments": {"type": "object"},
                },
                "required": ["name"],
                "additionalProperties": False,
            },
        }
    },
    "required": ["calls"],
}


@attrs.frozen
class Options:
    image: bool = field("Put pictures in the reply, as base64.", default=False)
    format: Literal["png", "jpeg", "webp"] | None = field(
        "The file type of screenshots. Default: the game's own.", default=None
    )


def calls_in(body: Json) -> list[Call]:
    calls = body.get("calls")
    if not isinstance(calls, list) or not 1 <= len(calls) <= MOST_CALLS:
        raise Refusal(HTTPStatus.BAD_REQUEST, f"calls must be a list of 1 to {MOST_CALLS} calls.")
    for call in calls:
        named = isinstance(call, dict) and isinstance(call.get("name"), str)
        if not (named and call.keys() <= {"name", "arguments"}):
            problem = 'Each call must be {"name": "<tool>", "arguments": {...}}.'
            raise Refusal(HTTPStatus.BAD_REQUEST, problem)
    return [(call["name"], call.get("arguments") or {}) for call in calls]


def text_of(result: ToolResult) -> str:
    """Its own words, without the time left that follows them."""
    return next((part.text for part in result.content if isinstance(part, Text)), "")


@attrs.frozen
class CallRoutes:
    host: Host

    def endpoints(self) -> Iterator[Endpoint]:
        yield Endpoint("GET", "/api/tools", "The game's tools.", self.tools)
        for tool in self.host.started.tools:
            call = functools.partial(self.call, tool.name)
            # Arguments come from the body alone, so `?image=1` is never taken for one.
            path, body = f"/api/tools/{tool.name}", {"allOf": [tool.parameters]}
            yield Endpoint("POST", path, tool.description, call, Options, body)
        yield Endpoint("POST", "/api/turn", TURN_SUMMARY, self.turn, Options, TURN_SCHEMA)
        yield Endpoint("GET", "/api/images/{name}", "A picture of a recent reply.", self.image)

    async def tools(self, asked: Asked[NoOptions]) -> Json:
        return {"tools": [attrs.asdict(tool) for tool in self.host.started.tools]}

    async def call(self, name: str, asked: Asked[Options]) -> Json | Response:
        played = await self._play([(name, asked.body)], asked)
        if played is None:
            return self._ended(asked)
        (result,) = played.results
        observation = self._parts(played.observation, asked)
        reply = self._result(result, asked) | {"observation": observation, "ended": False}
        return json_response(reply, HTTPStatus.BAD_REQUEST if result.is_error else HTTPStatus.OK)

    async def turn(self, asked: Asked[Options]) -> Json:
        played = await self._play(calls_in(asked.body), asked)
        if played is None:
            return self._ended(asked)
        return {
            "ok": True,
            "results": [self._result(result, asked) for result in played.results],
            "observation": self._parts(played.observation, asked),
            "ended": False,
        }

    async def image(self, asked: Asked[NoOptions]) -> Response:
        return file_response(self.host.picture_at(f"images/{asked.name}"))

    async def _play(self, calls: list[Call], asked: Asked[Options]) -> Played | None:
        return (await self.host.take_turn(asked.caller, calls, form=asked.options.format)).played

    def _ended(self, asked: Asked[Options]) -> Json:
        results = [self._result(result, asked) for result in self.host.last_results]
        return {
            "ok": True,
            "ended": True,
            "result": self.host.result,
            "content": results[-1]["content"] if results else [],
            "results": results,
            "observation": [],
        }

    def _result(self, result: ToolResult, asked: Asked[Options]) -> Json:
        error = {"error": text_of(result)} if result.is_error else {}
        content = self._parts(result.content, asked)
        return {"ok": not result.is_error, "name": result.tool_name, **error, "content": content}

    def _parts(self, content: Content, asked: Asked[Options]) -> list[Json]:
        self.host.keep(content)
        return [
            {"type": "text", "text": part.text}
            if isinstance(part, Text)
            else {
                "type": "image",
                "mime_type": part.mime_type,
                "url": f"{asked.access.url}/api/{part.path}",
                **({"data": in_base64(part)} if asked.options.image else {}),
            }
            for part in content
        ]
