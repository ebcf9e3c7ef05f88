"""Scripts that stand where a model stands, in the castle games."""

from collections.abc import Callable, Mapping

from actors.model.messages import Script
from arena.players.idle import Idle
from arena.players.random import Random
from arena.players.reference import Reference

SCRIPTS: Mapping[str, Callable[[], Script]] = {
    "idle": Idle,
    "random": Random,
    "reference": Reference,
}
