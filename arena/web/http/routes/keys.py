"""The routes of jy-crpg-bench, for any game that is played by keys. Each is one tool call."""

import functools
import json
from collections.abc import Iterator
from http import HTTPStatus
from typing import Literal

import attrs
from starlette.responses import Response

from actors.game import Keys
from arena.web.host import Host
from arena.web.http.endpoint import Asked, Endpoint, file_response
from arena.web.http.routes.calls import text_of
from arena.web.http.routes.looks import image_fields
from arena.web.parsing import Json, NoOptions
from arena.web.pictures import picture_of
from arena.web.refusal import Refusal
from tools.fields import field

_TOOLS = {"/api/key": "press", "/api/keys": "press_sequence", "/api/wait": "wait"}
_ECHOED = ("key", "keys", "frames")
_SETTLING = ("react", "stable", "maxsettle", "settle")  # a script may send them with every action
_UNKNOWN_KEY = "unknown key"


@attrs.frozen
class Options:
    image: bool = field("Put the screen in the reply, as a PNG data URI.", default=False)
    scale: int = field("Of that picture.", default=1, least=1, most=6)
    format: Literal["json", "png"] = field("`png` answers with the picture alone.", default="json")


@attrs.frozen
class KeyRoutes:
    host: Host
    keys: Keys

    def endpoints(self) -> Iterator[Endpoint]:
        yield Endpoint("GET", "/api/keys", "The names of the keys.", self.names)
        tools = {tool.name: tool for tool in self.host.started.tools}
        for path, name in _TOOLS.items():
            if tool := tools.get(name):
                fields = {**tool.parameters["properties"]}
                del fields["image"]  # here it is an option, and is off unless asked for
                body = tool.parameters | {"properties": fields}
                act = functools.partial(self.act, name)
                yield Endpoint("POST", path, tool.description, act, Options, body)

    async def names(self, asked: Asked[NoOptions]) -> Json:
        return {"keys": self.keys.names}

    async def act(self, tool: str, asked: Asked[Options]) -> Json | Response:
        options, arguments = asked.options, dict(asked.body)
        wanted = arguments.pop("image", False) or options.image or options.format == "png"
        if tool == "press" and isinstance(arguments.get("key"), list):
            tool, arguments["keys"] = "press_sequence", arguments.pop("key")
        if tool == "wait":
            arguments = {name: value for name, value in arguments.items() if name not in _SETTLING}
        call = tool, arguments | {"image": False}
        outcome = await self.host.take_turn(asked.caller, [call], screen=bool(wanted))
        if outcome.played is None:
            return {"ok": True, "ended": True, "result": self.host.result}
        (result,) = outcome.played.results
        if result.is_error:
            text = text_of(result)
            error, hint = (_UNKNOWN_KEY, text) if text.startswith(_UNKNOWN_KEY) else (text, None)
            raise Refusal(HTTPStatus.BAD_REQUEST, error, hint)
        reply: Json = json.loads(text_of(result))
        reply |= {name: arguments[name] for name in _ECHOED if name in arguments}
        if outcome.screen is None:
            return reply
        if options.format == "png":
            width = outcome.screen.shape[1] * options.scale
            return file_response(await picture_of(outcome.screen, "png", width))
        return reply | {"scale": options.scale} | await image_fields(outcome.screen, options.scale)
