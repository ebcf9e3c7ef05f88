"""The game's tools, one at a time or several to a turn."""

import functools
from collections import OrderedDict
from collections.abc import Iterator
from http import HTTPStatus
from typing import Literal

import attrs
from starlette.responses import Response

from actors.model.messages import ToolResult
from actors.player.turns import Played
from arena.web.host import Host
from arena.web.http.endpoint import Asked, Endpoint, file_response, json_response
from arena.web.parsing import TURN_SCHEMA, TURN_SUMMARY, Call, Json, NoOptions, calls_in
from arena.web.pictures import in_base64
from arena.web.refusal import Refusal
from tools.content import Content, Picture, Text
from tools.fields import field

PICTURES_KEPT = 128


@attrs.frozen
class Options:
    image: bool = field("Put pictures in the reply, as base64.", default=False)
    format: Literal["png", "jpeg", "webp"] | None = field(
        "The file type of screenshots. Default: the game's own.", default=None
    )


def text_of(result: ToolResult) -> str:
    """Its own words, without the time left that follows them."""
    return next((part.text for part in result.content if isinstance(part, Text)), "")


@attrs.frozen
class CallRoutes:
    host: Host
    _pictures: OrderedDict[str, Picture] = attrs.Factory(OrderedDict)  # by path, oldest first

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
        path = f"images/{asked.name}"
        if picture := self._pictures.get(path):
            return file_response(picture)
        for part in self.host.guide:
            if isinstance(part, Picture) and part.path == path:
                return file_response(part)
        hint = f"Only the latest {PICTURES_KEPT} are kept."
        raise Refusal(HTTPStatus.NOT_FOUND, "no such picture", hint)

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
        return [
            {"type": "text", "text": part.text}
            if isinstance(part, Text)
            else self._offer(part, asked)
            for part in content
        ]

    def _offer(self, picture: Picture, asked: Asked[Options]) -> Json:
        """Keep it for a while, for its client to fetch."""
        self._pictures[picture.path] = picture
        self._pictures.move_to_end(picture.path)
        if len(self._pictures) > PICTURES_KEPT:
            self._pictures.popitem(last=False)
        url = f"{asked.access.url}/api/{picture.path}"
        data = {"data": in_base64(picture)} if asked.options.image else {}
        return {"type": "image", "mime_type": picture.mime_type, "url": url, **data}
