"""Declaring a field, and reading the declaration back."""

import enum
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import attrs

Field: TypeAlias = "attrs.Attribute[Any]"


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


def fields_of(cls: type) -> dict[str, Field]:
    # A field `_name` takes the key `name`, which a tool's class has for its own.
    return {f.alias or f.name: f for f in attrs.fields(attrs.resolve_types(cls)) if f.init}


def rule_of(declared: Field) -> Rule:
    return typing.cast(Rule, declared.metadata.get(Rule, Rule()))


def bare_type(kind: Any) -> Any:
    """The X of `X | None`."""
    if typing.get_origin(kind) in (types.UnionType, typing.Union):
        (kind,) = (arm for arm in typing.get_args(kind) if arm is not types.NoneType)
    return kind


def choices_of(kind: Any) -> list[str]:
    """Those of a `Literal` or an enum; none for any other type."""
    if typing.get_origin(kind) is Literal:
        return list(typing.get_args(kind))
    return list(kind) if isinstance(kind, enum.EnumType) else []
