"""The recent past of the screen and the keys, within bounds, for the page to replay."""

import base64
from typing import Any

import attrs

from arena.web.stream.tiles import Update

MOST_BYTES = 12 * 2**20
IDLE_AFTER_SECONDS = 3
IDLE_KEPT_SECONDS = 30
KEYFRAME_SECONDS = 30
NOTE_BYTES = 100  # what a key or an action is counted as


@attrs.frozen
class _Item:
    t: float
    what: Update | dict[str, Any]

    @property
    def size(self) -> int:
        return len(self.what.data) if isinstance(self.what, Update) else NOTE_BYTES

    @property
    def keyframe(self) -> bool:
        return isinstance(self.what, Update) and self.what.keyframe


@attrs.define
class Recording:
    """Times are Unix seconds. What is cut out closes up, and a cut always ends on a keyframe."""

    started: float
    _items: list[_Item] = attrs.Factory(list)
    _bytes: int = 0
    _cut_seconds: float = 0
    _input_t: float = 0
    _keyframe_at: float = 0
    _bytes_since_keyframe: int = 0

    def wants_keyframe(self, now: float) -> bool:
        """Only whole stretches between keyframes can be dropped, so none may grow too long."""
        overdue = now - self._keyframe_at >= KEYFRAME_SECONDS
        return overdue or self._bytes_since_keyframe > MOST_BYTES // 4

    def add(self, now: float, what: Update | dict[str, Any]) -> None:
        item = _Item(now - self.started - self._cut_seconds, what)
        self._items.append(item)
        self._bytes += item.size
        self._bytes_since_keyframe += item.size
        if not isinstance(what, Update):
            self._input_t = item.t
        elif what.keyframe:
            self._keyframe_at, self._bytes_since_keyframe = now, 0
            self._shorten_idle_stretch(item.t)
        if self._bytes > MOST_BYTES:
            self._drop_older_half()

    def as_json(self) -> dict[str, Any]:
        zero = self._items[0].t if self._items else 0
        events = [{"t": round(item.t - zero, 3), **_fields(item.what)} for item in self._items]
        duration = events[-1]["t"] if events else 0
        return {
            "started": self.started,
            "duration": duration,
            "bytes": self._bytes,
            "events": events,
        }

    def _shorten_idle_stretch(self, t: float) -> None:
        idle_from = self._input_t + IDLE_AFTER_SECONDS
        idle = [index for index, item in enumerate(self._items) if item.t > idle_from]
        old = [
            i for i in idle if self._items[i].keyframe and self._items[i].t <= t - IDLE_KEPT_SECONDS
        ]
        if old:
            cut = self._items[old[-1]].t - self._items[idle[0]].t
            rest = [_Item(item.t - cut, item.what) for item in self._items[old[-1] :]]
            self._cut_seconds += cut
            self._keep(self._items[: idle[0]] + rest)

    def _drop_older_half(self) -> None:
        middle = len(self._items) // 2
        keyframes = [index for index, item in enumerate(self._items) if item.keyframe and index]
        if keyframes:
            self._keep(self._items[next((i for i in keyframes if i >= middle), keyframes[-1]) :])
        else:  # keys and actions without end, on a screen that never changes
            self._keep(self._items[:1] + [i for i in self._items[1:] if isinstance(i.what, Update)])

    def _keep(self, items: list[_Item]) -> None:
        self._items, self._bytes = items, sum(item.size for item in items)


def _fields(what: Update | dict[str, Any]) -> dict[str, Any]:
    if not isinstance(what, Update):
        return what
    return {"d": base64.b64encode(what.data).decode(), **({"k": 1} if what.keyframe else {})}
