"""Whoever has the page open. Telling them never waits, so no viewer can slow the game."""

import contextlib
import json
from collections import deque
from collections.abc import Iterator
from typing import Any

import attrs
import trio

from arena.web.stream.tiles import Update

MOST_VIEWERS = 64
MOST_FRAMES_WAITING = 8
MOST_MESSAGES_WAITING = 2000


@attrs.define(eq=False)
class Viewer:
    sees_figures: bool
    takes_scrolls: bool = False  # otherwise it is sent a keyframe in place of each
    listens: bool = False
    needs_keyframe: bool = True  # it has just come, or has fallen behind
    dropped: trio.CancelScope = attrs.Factory(trio.CancelScope)
    _waiting: deque[str | bytes] = attrs.Factory(deque)
    _frames_waiting: int = 0
    _news: trio.Event = attrs.Factory(trio.Event)

    @property
    def ready_for_keyframe(self) -> bool:
        return self.needs_keyframe and not self._frames_waiting

    def tell(self, message: dict[str, Any] | str) -> None:
        if len(self._waiting) >= MOST_MESSAGES_WAITING:
            self.dropped.cancel()
        else:
            self._post(message if isinstance(message, str) else json.dumps(message))

    def show(self, update: Update) -> None:
        behind = self._frames_waiting >= MOST_FRAMES_WAITING
        if behind or (update.scrolls and not self.takes_scrolls):
            self.needs_keyframe = True
        elif update.keyframe or not self.needs_keyframe:
            self.needs_keyframe = False
            self._frames_waiting += 1
            self._post(update.data)

    async def next_message(self) -> str | bytes:
        while not self._waiting:
            self._news = trio.Event()
            await self._news.wait()
        self._frames_waiting -= isinstance(self._waiting[0], bytes)
        return self._waiting.popleft()

    def _post(self, message: str | bytes) -> None:
        self._waiting.append(message)
        self._news.set()


@attrs.define
class Audience:
    viewers: list[Viewer] = attrs.Factory(list)

    @contextlib.contextmanager
    def seated(self, viewer: Viewer) -> Iterator[None]:
        self.viewers.append(viewer)
        try:
            yield
        finally:
            self.viewers.remove(viewer)

    def tell(self, message: dict[str, Any], *, figures: bool = False) -> None:
        """With `figures`, only those who may see how the game stands."""
        if self.viewers:
            text = json.dumps(message)
            for viewer in self.viewers:
                if viewer.sees_figures or not figures:
                    viewer.tell(text)
