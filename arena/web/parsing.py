"""Reading what a client sends, by whichever way it came. What does not fit is a `Refusal`."""

import json
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any, TypeVar

import attrs

from arena.web.refusal import Refusal
from tools.fields import FieldError, parse

T = TypeVar("T")
Json = dict[str, Any]
Call = tuple[str, Any]  # a tool's name and its arguments

MOST_BODY_BYTES = 2**20
MOST_NESTING = 32
MOST_CALLS = 32  # in one turn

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
class NoOptions:
    pass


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


def too_large() -> Refusal:
    return Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The body is over 1 MB.")


def parsed(cls: type[T], data: object) -> T:
    try:
        return parse(cls, data)
    except FieldError as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None


def json_object(text: str | bytes | bytearray) -> Json:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, "JSON object required", str(error)[:200]) from None
    if not isinstance(data, dict):
        raise Refusal(HTTPStatus.BAD_REQUEST, "JSON object required")
    level: Iterable[object] = [data]
    for _ in range(MOST_NESTING):
        if not (level := [child for value in level for child in _children(value)]):
            return data
    raise Refusal(HTTPStatus.BAD_REQUEST, f"The JSON is nested over {MOST_NESTING} deep.")


def _children(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
