"""One coherent look at the running game, or the reason why there is none."""

import attrs
import numpy as np
from numpy.typing import NDArray

from actors.game import Unavailable
from arena.games.crusader.build import Build
from arena.games.crusader.memory import decode, terrain
from arena.games.crusader.memory.engine import Engine
from arena.games.crusader.memory.managed import Managed, Objects
from arena.games.crusader.memory.mono import Mono
from arena.games.crusader.memory.space import Space, Unreadable
from scorer.reading import Reading
from tools.crusader.facts.tiles import Area, Extent, TileMap

COPIES = 8  # the most that are taken in search of two in a row that agree
# Shorter than the wait before a pause is pressed again, so that no press rests on an old state.
STALE_SECONDS = 1.0

# The address of the map's grid, its name and the player. It changes when a map or save is loaded.
World = tuple[int, str, int]


class Multiplayer(Exception):
    """Other people are in this game, so nothing may be read from it or sent to it."""


@attrs.frozen
class State:
    reading: Reading
    paused: bool  # by the pause key
    in_menu: bool  # the options menu also halts the game, and the reading is from before it opened
    speed: int | None
    gold_owed: int
    world: World


class Reader:
    def __init__(self, space: Space, build: Build, mono_base: int, engine_base: int) -> None:
        self.engine = Engine(space, engine_base, build.engine, build.building)
        self.mono = Mono(space, build.mono, space.export(mono_base, "mono_assembly_foreach"))
        self.managed = Managed(self.mono)
        self._published: tuple[object, float, int] = (None, 0, 0)  # what, when, the engine's tick
        self._extent: tuple[object, Extent] | None = None  # with its world

    def read(self, now: float) -> State | Unavailable:
        """Raises Multiplayer. `now` is in seconds, on any clock."""
        try:
            objects, records = self._agreed_copy()
            if reason := decode.why_not_in_play(objects):
                return Unavailable(reason)
            state = _state(objects, decode.reading(objects, records))
            if self._stale(objects, state, now):
                return Unavailable("the game has stopped publishing its state")
        except Unreadable as error:
            return Unavailable(f"the game's memory cannot be read: {error}")
        return state

    def survey(self, area: Area | None, state: State) -> TileMap | None:
        """The tiles of the map that `state` was read from."""
        try:
            if self._extent is None or self._extent[0] != state.world:
                self._extent = state.world, terrain.read_extent(self.engine)
            return terrain.read_tiles(self.engine, area, self._extent[1])
        except Unreadable:
            return None

    def _agreed_copy(self) -> tuple[Objects, NDArray[np.int16]]:
        """The game writes while we read, so a copy counts only if the next one is the same.

        Pointers are compared too, so an object that was replaced in between does not pass.
        """
        fault, last = Unreadable("it changed during every read"), None
        for _ in range(COPIES):
            try:
                objects, records = self.managed.copy(), self.engine.records()
            except Unreadable as error:
                fault, last = error, None
                continue
            if last and objects == last[0] and np.array_equal(records, last[1]):
                if objects.get("Director", {}).get("multiplayerGame") or self.engine.networked():
                    raise Multiplayer
                return last
            last = objects, records
        raise fault

    def _stale(self, objects: Objects, state: State, now: float) -> bool:
        """Whether the game has gone on, or should have, without publishing a new state."""
        published = objects["GameData"]["_lastGameState"], state.reading.tick, state.paused
        tick = self.engine.tick()
        before, since, tick_then = self._published
        halted = (state.paused or state.in_menu) and tick == tick_then
        if published != before or halted:
            self._published = published, now, tick
            return False
        return now - since > STALE_SECONDS


def _state(objects: Objects, reading: Reading) -> State:
    player = objects["EditorDirector"]["gameLocalPlayerID"]
    return State(
        reading,
        paused=bool(objects["PlayState"]["game_paused"]),
        in_menu=objects["Director"]["paused"],
        speed=decode.speed(objects),
        gold_owed=decode.gold_owed(objects),
        world=(objects["GameMap"]["gameMap"], reading.map_name, player),
    )
