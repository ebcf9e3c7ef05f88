"""What the people at the pages have pressed, on its way to the game."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any

import attrs

from actors.clock.held import Held
from actors.game import Game
from tools.controls import Moment
from tools.inputs import Button, Input, Key, Move

LEAST_KEY_TICKS = 10  # a game that reads its keys once in a few frames misses a shorter press
LONG_KEY_MS = 1000  # enough even if the key has stopped the game's ticks
AIM_MS = 50  # a game notices the pointer a little late, and a click must land where it points
MOST_WAITING = 256
MOST_HELD = 16


@attrs.define
class Person:
    game: Game[Any]
    on_change: Callable[[], None]
    wants_to_play: bool = False  # from a press, until they pause or leave
    held: Held = attrs.Factory(Held)  # by which page
    _paused_by_key: bool = False
    _waiting: deque[Input] = attrs.Factory(deque)
    _pressed_at: dict[str, Moment] = attrs.Factory(dict)
    _pointer: Move | None = None
    _moved_ms: int = -AIM_MS

    def send(self, page: Hashable, event: Input) -> bool:
        """False if the game does not take it, or it changes nothing."""
        if not (self.game.admits and self.game.admits(event)):
            return False
        if not isinstance(event, Key | Button):
            return self.wants_to_play and self._queue(event)
        if event.down == self.held.is_down(event) or (event.down and len(self.held) >= MOST_HELD):
            return False
        pauses = event.down and event in (self.game.pace.pause_key or ())
        if pauses and not self.wants_to_play:  # taking the controls unpauses; this would undo it
            self.play(True)
            return True
        if not self._queue(event, always=not event.down):
            return False
        self.held.follow(event, page)
        if pauses:
            self._paused_by_key = not self._paused_by_key
        self.play(True)
        return True

    def play(self, wanted: bool) -> None:
        self.wants_to_play = wanted
        if not wanted:
            self._waiting.clear()
            self.held = Held()
            self._paused_by_key, self._pointer = False, None
        self.on_change()

    def make_way(self) -> None:
        """Another is about to act. A game that the person had paused stays so afterwards."""
        self._pointer = None
        if self._paused_by_key:
            self.play(False)

    def take(self, now: Moment) -> list[Input]:
        """What is due, in the order in which it came."""
        due: list[Input] = []
        while self._waiting and self._is_due(self._waiting[0], now):
            event = self._waiting.popleft()
            if event == self._pointer:
                continue
            if isinstance(event, Move):
                self._pointer, self._moved_ms = event, now.ms
            elif isinstance(event, Key) and event.down and self.game.keys:
                self._pressed_at[event.name] = now
            due.append(event)
        return due

    def _is_due(self, event: Input, now: Moment) -> bool:
        if isinstance(event, Button) and event.down:
            return now.ms - self._moved_ms >= AIM_MS
        if isinstance(event, Key) and not event.down and self.game.keys:
            pressed = self._pressed_at.get(event.name, Moment(0, 0))
            return now.tick - pressed.tick >= LEAST_KEY_TICKS or now.ms - pressed.ms >= LONG_KEY_MS
        return True

    def _queue(self, event: Input, *, always: bool = False) -> bool:
        if isinstance(event, Move) and self._waiting and isinstance(self._waiting[-1], Move):
            self._waiting.pop()
        if len(self._waiting) >= MOST_WAITING and not always:
            return False
        self._waiting.append(event)
        if not isinstance(event, Move):  # the pointer's path can wait for the next frame
            self.on_change()
        return True
