"""Calls and figures in a few words."""

from collections.abc import Iterator, Mapping

_DEEPEST = 4
_MOST_ITEMS = 16
_BUILDING_FIELDS = ("name", "building", "kind")


def figure(value: object) -> str:
    match value:
        case None:
            return "–"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.1f}"
    return str(value)


def arguments(value: object, depth: int = 0) -> str:
    """Without the punctuation of JSON, since a line has room for some forty characters."""
    if depth > _DEEPEST:
        return "…"
    if isinstance(value, Mapping):
        fields = list(value.items())[:_MOST_ITEMS]
        return ", ".join(
            arguments(item, depth + 1)
            if isinstance(item, str | Mapping | list | tuple)
            else f"{name} {figure(item) if isinstance(item, bool) else item}"
            for name, item in fields
        )
    if isinstance(value, list | tuple):
        return " · ".join(arguments(item, depth + 1) for item in value[:_MOST_ITEMS])
    return "" if value is None else str(value)


def subjects(value: object) -> list[str]:
    """What a call names, such as the buildings that it places, each once."""
    return list(dict.fromkeys(_names(value, 0)))


def _names(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (value[key] for key in _BUILDING_FIELDS if isinstance(value.get(key), str))
        value = list(value.values())
    if isinstance(value, list | tuple) and depth < _DEEPEST:
        for item in value[:_MOST_ITEMS]:
            yield from _names(item, depth + 1)
