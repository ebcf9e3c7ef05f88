"""A route is declared once: what it is checked against is also its OpenAPI description."""

import functools
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import Any, Generic, TypeVar

import attrs
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from arena.web.http.gate import Access
from arena.web.http.names import caller_of
from arena.web.parsing import MOST_BODY_BYTES, Json, NoOptions, json_object, parsed, too_large
from arena.web.refusal import Refusal
from tools.content import Picture
from tools.fields import schema_of

Q = TypeVar("Q")


@attrs.frozen
class Asked(Generic[Q]):
    """A request that has been read."""

    caller: str
    access: Access
    name: str  # the path's one variable part, if it has one
    options: Q
    body: Json


@attrs.frozen
class Endpoint:
    method: str
    path: str
    summary: str
    answer: Callable[[Asked[Any]], Awaitable[Json | Response]]
    options: type = NoOptions  # declared fields, taken from the query
    body: Json | None = None  # its schema; the query may stand in for plain fields

    @functools.cached_property
    def options_schema(self) -> Json:
        return schema_of(self.options)

    async def serve(self, request: Request) -> Response:
        access: Access = request.scope["access"]
        if self.method == "POST":
            require_right_to_act(access)
        body = await _body(request) if self.method == "POST" else {}
        query = request.query_params
        options: object = parsed(self.options, _from_query(query, self.options_schema))
        given = {name: value for name, value in body.items() if value is not None}
        body = _from_query(query, self.body or {}) | given
        name = request.path_params.get("name", "")
        answer = await self.answer(Asked(caller_of(request), access, name, options, body))
        return answer if isinstance(answer, Response) else json_response(answer)


def json_response(data: Json, status: int = HTTPStatus.OK) -> Response:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Response(text.encode(errors="replace"), status, media_type="application/json")


def file_response(picture: Picture) -> Response:
    return Response(picture.data, media_type=picture.mime_type)


def require_right_to_act(access: Access) -> None:
    if not access.may_act:
        raise Refusal(HTTPStatus.FORBIDDEN, "This address can only watch.")


async def _body(request: Request) -> Json:
    """Whatever its content type, since `curl -d` calls everything a form."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BODY_BYTES:
                raise too_large()
    except ClientDisconnect:
        raise Refusal(HTTPStatus.BAD_REQUEST, "The body was cut short.") from None
    return json_object(body) if body.strip() else {}


def _from_query(query: Mapping[str, str], schema: Json) -> Json:
    declared = schema.get("properties", {})
    return {name: _typed(query[name], declared[name]) for name in declared if name in query}


def _typed(text: str, schema: Json) -> object:
    """What does not fit stays text, for the declaration to refuse in its own words."""
    match schema.get("type"):
        case "boolean":
            return {"1": True, "true": True, "0": False, "false": False}.get(text.lower(), text)
        case "integer" | "number" if re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", text):
            return float(text) if "." in text else int(text)
        case "array":
            return text.split(",")
    return text
