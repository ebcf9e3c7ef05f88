"""Declared fields: one attrs class gives a JSON schema and a strict parser that agree.

Tool arguments and the config file both come through here, so both are refused in the same words.
A field may be a bool, int, float, str, Path, `Literal` or enum of strings, another such class,
`tuple[X, ...]`, `dict[str, X]`, `Any`, or `X | None`.
"""

import difflib
import enum
import itertools
import json
import math
import os
import re
import types
import typing
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

import attrs

T = TypeVar("T")

# What comes of using JSON that has not the shape which was promised.
MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, RecursionError, ArithmeticError)

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", Path: "string"}
_WANTED = {bool: "true or false", int: "a whole number", float: "a number"}
_LIMIT_NAMES = {
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
}


class FieldError(ValueError):
    """A value that does not fit its declaration. Raise it from `__attrs_post_init__` too."""


@attrs.frozen
class Rule:
    doc: str = ""
    least: float | None = None  # of a number; or of the length of a string or list
    most: float | None = None
    pattern: str | None = None
    bare_names: bool = False
    choices: tuple[str, ...] = ()  # of a string, where they come from data
    aliases: Mapping[str, str] | None = None  # other words for a choice: taken, but not offered


def field(
    doc: str = "",
    *,
    default: Any = attrs.NOTHING,
    least: float | None = None,
    most: float | None = None,
    pattern: str | None = None,
    bare_names: bool = False,
    choices: Iterable[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> Any:
    """A declared field. A float takes `inf` only if `most` is `math.inf`.

    With `bare_names`, a Path that has no dot or slash is the name of something, and stays relative.
    """
    rule = Rule(doc, least, most, pattern, bare_names, tuple(choices), aliases)
    return attrs.field(default=default, metadata={Rule: rule})


def schema_of(cls: type) -> dict[str, Any]:
    fields = _fields(cls).values()
    return {
        "type": "object",
        "properties": {f.alias: _field_schema(f) for f in fields},
        "required": [f.alias for f in fields if f.default is attrs.NOTHING],
        "additionalProperties": False,
    }


def parse(
    cls: type[T], data: object, where: str = "", folder: Path = Path(), also: Iterable[str] = ()
) -> T:
    """Build `cls` from JSON or TOML data.

    `where` prefixes names in messages, and paths start from `folder`. `also` names keys that the
    caller has taken out, so that a slip in one of those is recognised too.
    """
    if not isinstance(data, Mapping):
        raise FieldError(f"{where or 'The arguments'} must be an object, not {_show(data)}.")
    fields, values = _fields(cls), {}
    prefix = f"{where}." if where else ""
    for key, value in data.items():
        name = key if key in fields else {_folded(n): n for n in fields}.get(_folded(key), key)
        if name not in fields:
            raise FieldError(f"Unknown key {_show(prefix + key)}. {nearest(key, [*fields, *also])}")
        if name in values:
            raise FieldError(f"{prefix}{name} is given twice.")
        declared = fields[name]
        # Some models send null for every parameter that they do not use.
        if value is not None or declared.default is attrs.NOTHING:
            values[name] = _value(declared.type, value, _rule(declared), prefix + name, folder)
    for name, declared in fields.items():
        if name not in values and declared.default is attrs.NOTHING:
            raise FieldError(f"{prefix}{name} is required. {_rule(declared).doc}".strip())
    return cls(**values)


def plain(value: object) -> Any:
    """The JSON data from which `parse` builds this value again."""
    if attrs.has(type(value)):
        named = {name: getattr(value, f.name) for name, f in _fields(type(value)).items()}
        return {name: plain(item) for name, item in named.items() if item is not None}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, Path | enum.Enum) or value == math.inf else value


def nearest(wrong: str, names: Iterable[str]) -> str:
    """A sentence that offers the right name."""
    by_fold = {_folded(name): name for name in names}
    wrong = _folded(wrong[:80])
    close = difflib.get_close_matches(wrong, by_fold, n=1) or [
        name for name in by_fold if wrong and (wrong in name or name in wrong)
    ]
    if close:
        return f'Did you mean "{by_fold[close[0]]}"?'
    return f"Choose from: {', '.join(by_fold.values())}." if by_fold else "None is taken here."


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def _show(value: object) -> str:
    """Only the start is encoded, since a value may be nested too deeply for the whole."""
    pieces = json.JSONEncoder(ensure_ascii=False, default=str).iterencode(value)
    shown = _whole_characters("".join(itertools.islice(pieces, 81)))
    return shown if len(shown) <= 80 else shown[:77] + "..."


def _whole_characters(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no encoder further on accepts."""
    return text.encode(errors="replace").decode()


def _fields(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    # A field `_name` takes the key `name`, which a tool's class has for its own.
    return {f.alias or f.name: f for f in attrs.fields(attrs.resolve_types(cls)) if f.init}


def _rule(declared: "attrs.Attribute[Any]") -> Rule:
    return typing.cast(Rule, declared.metadata.get(Rule, Rule()))


def _without_none(kind: Any) -> Any:
    if typing.get_origin(kind) in (types.UnionType, typing.Union):
        (kind,) = (arm for arm in typing.get_args(kind) if arm is not types.NoneType)
    return kind


def _choices(kind: Any) -> list[str]:
    if typing.get_origin(kind) is Literal:
        return list(typing.get_args(kind))
    return list(kind) if isinstance(kind, enum.EnumType) else []


def _type_schema(kind: Any) -> dict[str, Any]:
    kind = _without_none(kind)
    if choices := _choices(kind):
        return {"type": "string", "enum": [str(choice) for choice in choices]}
    if typing.get_origin(kind) is tuple:
        return {"type": "array", "items": _type_schema(typing.get_args(kind)[0])}
    return schema_of(kind) if attrs.has(kind) else {"type": _SCALARS[kind]}


def _field_schema(declared: "attrs.Attribute[Any]") -> dict[str, Any]:
    schema, rule = _type_schema(declared.type), _rule(declared)
    limits = zip(_LIMIT_NAMES.get(schema["type"], ()), (rule.least, rule.most), strict=False)
    extras = {**dict(limits), "pattern": rule.pattern, "description": rule.doc or None}
    if rule.choices:
        schema["enum"] = [str(choice) for choice in rule.choices]
    if isinstance(declared.default, bool | int | float | str):
        extras["default"] = declared.default
    return schema | {name: value for name, value in extras.items() if value is not None}


def _value(kind: Any, value: object, rule: Rule, name: str, folder: Path) -> Any:
    kind = _without_none(kind)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any:
        return value
    if choices := list(rule.choices) or _choices(kind):
        return _choice(choices, rule.aliases or {}, value, name)
    value = value if kind in (str, Path) else _unquoted(value)
    if origin is tuple:
        if not isinstance(value, list | tuple):
            raise FieldError(f"{name} must be a list, not {_show(value)}.")
        _check_range(len(value), rule, f"The length of {name}")
        return tuple(
            _value(arguments[0], item, Rule(), f"{name}[{index}]", folder)
            for index, item in enumerate(value)
        )
    if origin is dict:
        if not isinstance(value, Mapping):
            raise FieldError(f"{name} must be a table, not {_show(value)}.")
        return {k: _value(arguments[1], v, Rule(), f"{name}.{k}", folder) for k, v in value.items()}
    if kind in (str, Path):
        text = _text(value, rule, name)
        return text if kind is str else _path(text, rule, folder)
    if kind in _WANTED:
        return _number(kind, value, rule, name)
    return parse(kind, value, name, folder)


def _unquoted(value: object) -> object:
    """Models often put a number or a whole list in quotes, and asking again would cost a turn."""
    if value == "inf":  # as `plain` spells it, since JSON cannot
        return math.inf
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def _path(text: str, rule: Rule, folder: Path) -> Path:
    if rule.bare_names and re.fullmatch(r"[\w-]+", text):
        return Path(text)
    if "\0" in text:
        raise FieldError(f"{_show(text)} cannot be the name of a file.")
    # Unlike Path's own, this leaves a name such as ~draft.sav as it is.
    return (folder / os.path.expanduser(text)).absolute()  # noqa: PTH111


def _choice(choices: list[str], aliases: Mapping[str, str], value: object, name: str) -> str:
    if value in choices:
        return choices[choices.index(value)]
    for word, choice in (*zip(choices, choices, strict=True), *aliases.items()):
        if isinstance(value, str) and _folded(value) == _folded(word):
            return choice
    word = value if isinstance(value, str) else _show(value)
    raise FieldError(f"{name} cannot be {_show(value)}. {nearest(word, choices)}")


def _text(value: object, rule: Rule, name: str) -> str:
    if not isinstance(value, str):
        raise FieldError(f"{name} must be text in quotes, not {_show(value)}.")
    _check_range(len(value), rule, f"The length of {name}")
    if rule.pattern and not re.fullmatch(rule.pattern, value):
        raise FieldError(f"{name} must match {rule.pattern}, and {_show(value)} does not.")
    return _whole_characters(value)


def _number(kind: type, value: object, rule: Rule, name: str) -> object:
    if isinstance(value, float) and kind is int and value.is_integer():
        value = int(value)
    fits = type(value) is kind or (kind is float and type(value) is int)
    if isinstance(value, float) and not (math.isfinite(value) or value == rule.most):
        fits = False
    if not fits or not isinstance(value, int | float):
        raise FieldError(f"{name} must be {_WANTED[kind]}, not {_show(value)}.")
    _check_range(value, rule, name)
    return value


def _check_range(amount: float, rule: Rule, subject: str) -> None:
    if rule.least is not None and amount < rule.least:
        raise FieldError(f"{subject} must be at least {rule.least:,}, not {_show(amount)}.")
    if rule.most is not None and amount > rule.most:
        raise FieldError(f"{subject} must be at most {rule.most:,}, not {_show(amount)}.")
