"""Events to JSON and back. Names are camelCase on disk, as in the Crusader Bench dataset."""

import re
from collections.abc import Callable
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from actors import events
from actors.events import Event, ToolEnd
from actors.journal.address import Hashed, Sent
from actors.model import events as model_events
from actors.model.messages import Reply, Thinking, ToolCall, ToolResult, Usage, User
from tools.content import Picture, Text
from tools.inputs import Button, Key, Move, Tap, Wheel

Json = dict[str, Any]
N = TypeVar("N", int, float)

# Where a class says in its JSON what it is.
_TAGS: dict[type, tuple[str, str]] = {
    Text: ("type", "text"),
    Picture: ("type", "image"),
    Thinking: ("type", "thinking"),
    ToolCall: ("type", "toolCall"),
    User: ("role", "user"),
    Reply: ("role", "assistant"),
    ToolResult: ("role", "toolResult"),
}
_EVENTS: dict[str, type[Event]] = {
    kind.type: kind
    for kind in (*vars(events).values(), *vars(model_events).values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
}
_INPUTS: dict[str, type] = {kind.__name__.lower(): kind for kind in (Move, Button, Wheel, Key, Tap)}
_PICTURE_PATH = re.compile(r"images/[0-9a-f]{16}\.(jpg|png|webp)")

_LARGEST = 10**14  # of any count, price or time; in Unix ms, this is past the year 5000

_converter = cattrs.Converter(detailed_validation=False)


def encode(event: Event) -> Json:
    data: Json = {"type": event.type, **_converter.unstructure(event)}
    if isinstance(event, ToolEnd):  # the dataset's own shape
        result, details = data.pop("result"), {"at": data.pop("at"), "stats": data.pop("stats")}
        data |= {name: result[name] for name in ("toolCallId", "toolName", "isError")}
        data["result"] = {"content": result["content"], "details": details}
    return data


def decode(data: Json) -> Event:
    """Raises `ValueError` unless `data` is an event."""
    try:
        kind = _EVENTS[data["type"]]
        if kind is ToolEnd:
            data = {"result": data | data["result"], **data["result"]["details"]}
        return _converter.structure(data, kind)
    except (KeyError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"not an event ({type(error).__name__}: {error})") from error


def encode_move(move: Sent | Hashed) -> Json:
    """A line of replay.jsonl."""
    at = {"tick": move.at.tick, "ms": move.at.ms}
    if isinstance(move, Hashed):
        return {**at, "hash": move.state_hash}
    return {**at, "input": type(move.input).__name__.lower(), **attrs.asdict(move.input)}


def decode_input(line: Json) -> Move | Button | Wheel | Key:
    event: Move | Button | Wheel | Key = _converter.structure(line, _INPUTS[line["input"]])
    return event


def pictures_in(value: object) -> list[Picture]:
    if isinstance(value, Picture):
        return [value]
    if isinstance(value, Event | User | ToolResult):
        value = tuple(getattr(value, field.name) for field in attrs.fields(type(value)))  # type: ignore[arg-type]
    return [p for item in value for p in pictures_in(item)] if isinstance(value, tuple) else []


def number(value: Any, kind: Callable[[Any], N]) -> N:
    """Raises `ValueError` for one that is too large to reckon with, or is NaN."""
    if not abs(value) < _LARGEST:
        raise ValueError("a number is out of range")
    return kind(value)


_converter.register_structure_hook(int, number)
_converter.register_structure_hook(float, number)


def _is_choice(kind: Any) -> bool:
    return get_origin(kind) is Literal


@_converter.register_structure_hook_factory(_is_choice)
def _choice_structurer(kind: Any) -> Callable[[Any, Any], Any]:
    """Raises `ValueError` for any other value, where cattrs would raise an error of its own."""
    choices = get_args(kind)
    return lambda value, _: choices[choices.index(value)]


def _renames(cls: type) -> dict[str, Any]:
    renames = {
        field.name: override(rename=re.sub(r"_(.)", lambda m: m[1].upper(), field.name))
        for field in attrs.fields(cls)
    }
    return renames | {"data": override(omit=True)} if cls is Picture else renames


@_converter.register_unstructure_hook_factory(attrs.has)
def _unstructurer(cls: type) -> Callable[[Any], Json]:
    fields: Callable[[Any], Json] = make_dict_unstructure_fn(cls, _converter, **_renames(cls))
    if cls is Usage:
        return lambda usage: {**fields(usage), "totalTokens": usage.total}
    tag = dict([_TAGS[cls]]) if cls in _TAGS else {}
    return lambda value: {**tag, **fields(value)}


@_converter.register_structure_hook_factory(attrs.has)
def _structurer(cls: type) -> Callable[[Any, Any], Any]:
    fields: Callable[[Any, Any], Any] = make_dict_structure_fn(cls, _converter, **_renames(cls))

    def picture(data: Json, _: object) -> object:
        # A stranger's journal must not name a file outside its folder.
        if not _PICTURE_PATH.fullmatch(data["path"]):
            raise ValueError(f"{data['path']!r} is not the name of an image of the run")
        return fields(data, cls)

    return picture if cls is Picture else fields


def _is_tagged_union(kind: Any) -> bool:
    return len(get_args(kind)) > 1 and all(arm in _TAGS for arm in get_args(kind))


@_converter.register_structure_hook_factory(_is_tagged_union)
def _union_structurer(union: Any) -> Callable[[Any, Any], Any]:
    key = _TAGS[get_args(union)[0]][0]
    arms = {_TAGS[arm][1]: arm for arm in get_args(union)}
    return lambda data, _: _converter.structure(data, arms[data[key]])
