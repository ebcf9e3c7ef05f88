"""The JSON schema of a declared class. It is flat, since some providers refuse `anyOf`."""

import typing
from pathlib import Path
from typing import Any

import attrs

from tools.fields.declaring import Field, bare_type, choices_of, fields_of, rule_of

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", Path: "string"}
_LIMIT_NAMES = {
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
}


def schema_of(cls: type) -> dict[str, Any]:
    fields = fields_of(cls).values()
    return {
        "type": "object",
        "properties": {f.alias: _field_schema(f) for f in fields},
        "required": [f.alias for f in fields if f.default is attrs.NOTHING],
        "additionalProperties": False,
    }


def _field_schema(declared: Field) -> dict[str, Any]:
    schema, rule = _type_schema(declared.type), rule_of(declared)
    limits = zip(_LIMIT_NAMES.get(schema["type"], ()), (rule.least, rule.most), strict=False)
    extras = {**dict(limits), "pattern": rule.pattern, "description": rule.doc or None}
    if rule.choices:
        schema["enum"] = [str(choice) for choice in rule.choices]
    if isinstance(declared.default, bool | int | float | str):
        extras["default"] = declared.default
    return schema | {name: value for name, value in extras.items() if value is not None}


def _type_schema(kind: Any) -> dict[str, Any]:
    kind = bare_type(kind)
    if choices := choices_of(kind):
        return {"type": "string", "enum": [str(choice) for choice in choices]}
    if typing.get_origin(kind) is tuple:
        return {"type": "array", "items": _type_schema(typing.get_args(kind)[0])}
    return schema_of(kind) if attrs.has(kind) else {"type": _SCALARS[kind]}
