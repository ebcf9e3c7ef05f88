"""From JSON or TOML data to a declared class, and back."""

import enum
import json
import math
import os
import re
import typing
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import attrs

from tools.fields.declaring import Rule, bare_type, choices_of, fields_of, rule_of
from tools.fields.wording import folded, nearest, shown, whole_characters

T = TypeVar("T")

# What comes of using JSON that has not the shape which was promised.
MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, RecursionError, ArithmeticError)

_WANTED = {bool: "true or false", int: "a whole number", float: "a number"}


class FieldError(ValueError):
    """A value that does not fit its declaration. Raise it from `__attrs_post_init__` too."""


def parse(
    cls: type[T], data: object, where: str = "", folder: Path = Path(), also: Iterable[str] = ()
) -> T:
    """Build `cls` from JSON or TOML data.

    `where` prefixes names in messages, and paths start from `folder`. `also` names keys that the
    caller has taken out, so that a slip in one of those is recognised too.
    """
    if not isinstance(data, Mapping):
        raise FieldError(f"{where or 'The arguments'} must be an object, not {shown(data)}.")
    fields, values = fields_of(cls), {}
    prefix = f"{where}." if where else ""
    for key, value in data.items():
        name = key if key in fields else {folded(n): n for n in fields}.get(folded(key), key)
        if name not in fields:
            raise FieldError(f"Unknown key {shown(prefix + key)}. {nearest(key, [*fields, *also])}")
        if name in values:
            raise FieldError(f"{prefix}{name} is given twice.")
        declared = fields[name]
        # Some models send null for every parameter that they do not use.
        if value is not None or declared.default is attrs.NOTHING:
            values[name] = _value(declared.type, value, rule_of(declared), prefix + name, folder)
    for name, declared in fields.items():
        if name not in values and declared.default is attrs.NOTHING:
            raise FieldError(f"{prefix}{name} is required. {rule_of(declared).doc}".strip())
    return cls(**values)


def plain(value: object) -> Any:
    """The JSON data from which `parse` builds this value again."""
    if attrs.has(type(value)):
        named = {name: getattr(value, f.name) for name, f in fields_of(type(value)).items()}
        return {name: plain(item) for name, item in named.items() if item is not None}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, Path | enum.Enum) or value == math.inf else value


def _value(kind: Any, value: object, rule: Rule, name: str, folder: Path) -> Any:
    kind = bare_type(kind)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any:
        return value
    if choices := list(rule.choices) or choices_of(kind):
        return _choice(choices, rule.aliases or {}, value, name)
    value = value if kind in (str, Path) else _unquoted(value)
    if origin is tuple:
        if not isinstance(value, list | tuple):
            raise FieldError(f"{name} must be a list, not {shown(value)}.")
        _check_range(len(value), rule, f"The length of {name}")
        return tuple(
            _value(arguments[0], item, Rule(), f"{name}[{index}]", folder)
            for index, item in enumerate(value)
        )
    if origin is dict:
        if not isinstance(value, Mapping):
            raise FieldError(f"{name} must be a table, not {shown(value)}.")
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
        raise FieldError(f"{shown(text)} cannot be the name of a file.")
    # Unlike Path's own, this leaves a name such as ~draft.sav as it is.
    return (folder / os.path.expanduser(text)).absolute()  # noqa: PTH111


def _choice(choices: list[str], aliases: Mapping[str, str], value: object, name: str) -> str:
    if value in choices:
        return choices[choices.index(value)]  # an enum's member, not the string that equals it
    if isinstance(value, str):
        wanted = folded(value)
        for word, choice in (*zip(choices, choices, strict=True), *aliases.items()):
            if folded(word) == wanted:
                return choice
    word = value if isinstance(value, str) else shown(value)
    raise FieldError(f"{name} cannot be {shown(value)}. {nearest(word, choices)}")


def _text(value: object, rule: Rule, name: str) -> str:
    if not isinstance(value, str):
        raise FieldError(f"{name} must be text in quotes, not {shown(value)}.")
    _check_range(len(value), rule, f"The length of {name}")
    if rule.pattern and not re.fullmatch(rule.pattern, value):
        raise FieldError(f"{name} must match {rule.pattern}, and {shown(value)} does not.")
    return whole_characters(value)


def _number(kind: type, value: object, rule: Rule, name: str) -> object:
    if isinstance(value, float) and kind is int and value.is_integer():
        value = int(value)
    fits = type(value) is kind or (kind is float and type(value) is int)
    if isinstance(value, float) and not (math.isfinite(value) or value == rule.most):
        fits = False
    if not fits or not isinstance(value, int | float):
        raise FieldError(f"{name} must be {_WANTED[kind]}, not {shown(value)}.")
    _check_range(value, rule, name)
    return value


def _check_range(amount: float, rule: Rule, subject: str) -> None:
    if rule.least is not None and amount < rule.least:
        raise FieldError(f"{subject} must be at least {rule.least:,}, not {shown(amount)}.")
    if rule.most is not None and amount > rule.most:
        raise FieldError(f"{subject} must be at most {rule.most:,}, not {shown(amount)}.")
