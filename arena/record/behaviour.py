"""How a player used the key tools, as a fold over the journal. Any game may have those tools."""

import json
import statistics
from collections import Counter
from typing import Any

import attrs

from actors import events
from tools.content import Text
from tools.fields import parse
from tools.keys.actions import Look, Move, Press, PressSequence, Wait

_PRESSING = {tool.name: tool for tool in (Press, PressSequence, Move)}


@attrs.define
class Behaviour:
    _calls: Counter[str] = attrs.Factory(Counter)  # that were not refused
    _keys: Counter[str] = attrs.Factory(Counter)
    _screens: list[str] = attrs.Factory(list)  # after each action
    _changed: int = 0
    _think_ms: list[int] = attrs.Factory(list)
    _first_action_ms: int | None = None
    _idle_since: int | None = None
    _running: tuple[Any, int] = (None, 0)  # the latest call's arguments, and when it began

    def add(self, event: events.Event, wall_ms: int) -> None:
        """`wall_ms` is real time inside attempts."""
        match event:
            case events.AttemptStarted():
                self._idle_since = None
            case events.TurnEnd() | events.HostObservation():
                self._idle_since = wall_ms
            case events.TurnStart() if self._idle_since is not None:
                self._think_ms.append(wall_ms - self._idle_since)
            case events.ToolStart():
                self._running = event.args, wall_ms
            case events.ToolEnd() if not event.result.is_error:
                self._calls[event.result.tool_name] += 1
                self._add_action(event)

    def _add_action(self, event: events.ToolEnd) -> None:
        arguments, began = self._running
        tool, answer = _PRESSING.get(event.result.tool_name), next(iter(event.result.content), None)
        if tool is None or not isinstance(answer, Text):
            return
        try:
            action, result = parse(tool, arguments), json.loads(answer.text)
            screen, changed = str(result["screen"]), bool(result["changed"])
        except (ValueError, KeyError, TypeError):
            return  # another game's tool of the same name
        self._keys.update("".join(key.split()).casefold() for key in action.presses())
        self._screens.append(screen)
        self._changed += changed
        if self._first_action_ms is None:
            self._first_action_ms = began

    def figures(self) -> dict[str, Any]:
        screens, first = self._screens, self._first_action_ms
        triples = list(zip(screens, screens[1:], screens[2:], strict=False))
        return {
            "actions": len(screens),
            "waits": self._calls[Wait.name],
            "looks": self._calls[Look.name],
            "seconds_to_first_action": None if first is None else first / 1000,
            "think_seconds_p50": self._think_seconds(50),
            "think_seconds_p95": self._think_seconds(95),
            "keys": dict(self._keys.most_common()),
            "screen_change_share": _share(self._changed, len(screens)),
            "oscillation_share": _share(sum(a == c != b for a, b, c in triples), len(triples)),
        }

    def _think_seconds(self, percentile: int) -> float | None:
        if len(self._think_ms) < 2:
            return self._think_ms[0] / 1000 if self._think_ms else None
        cuts = statistics.quantiles(self._think_ms, n=100, method="inclusive")
        return round(cuts[percentile - 1] / 1000, 3)


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
