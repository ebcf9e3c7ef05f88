"""Real JSON with one value made wrong, which reaches further into a parser than noise does."""

import copy
import json
import math

MISSING = object()
WRONG = (
    *(MISSING, None, True, 0, -1, 0.5, 10**400, 1e308, math.inf, math.nan),
    *("", "x", "\ud800\x1b[2J\0", "~nobody-at-all/x", [], ["x"], {}, {"x": None}),
    json.loads("[" * 400 + "]" * 400),
)


def places_in(value, path=()):
    """The path of every value inside this one."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places_in(value[key], (*path, key))


def with_value(value, path, wrong):
    key, *rest = path
    changed = copy.copy(value)
    if rest:
        changed[key] = with_value(value[key], rest, wrong)
    elif wrong is MISSING:
        del changed[key]
    else:
        changed[key] = wrong
    return changed
