"""Two baselines for any emulated game: one that only waits, and one that presses at random."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from actors.model.messages import Said, Script

Calls = Sequence[tuple[str, dict[str, Any]]]


class Idle:
    def play(self, news: Sequence[Said]) -> Calls:
        return [("wait", {"ms": 60_000})]


class Random:
    def __init__(self, keys: Sequence[str]) -> None:
        self._keys, self._dice = keys, random.Random(0)

    def play(self, news: Sequence[Said]) -> Calls:
        # Only `random()` is promised to give the same numbers in every version of Python.
        return [("press", {"key": self._keys[int(self._dice.random() * len(self._keys))]})]


def scripts(keys: Sequence[str]) -> dict[str, Callable[[], Script]]:
    return {"idle": Idle, "random": lambda: Random(keys)}
