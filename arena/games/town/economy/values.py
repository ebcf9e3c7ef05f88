"""The values that cross the economy's boundary."""

from typing import NamedTuple

import attrs

from scorer.reading import Camera, Mode, Panel, Tile
from tools.crusader.facts.maps import MapFacts
from tools.crusader.facts.tiles import TileMap


@attrs.frozen(kw_only=True)
class Start:
    """A map before its first tick. The economy works on a copy of the tiles."""

    facts: MapFacts
    seed: int
    tiles: TileMap  # the whole map, with the yard laid and no structures
    keep: Tile  # corners, as are the stores
    campfire: Tile  # the middle of the yard
    granary: Tile
    stockpiles: tuple[Tile, ...]


class OnScreen(NamedTuple):
    """The part of a reading that only the interface knows."""

    camera: Camera | None = None
    pointer_tile: Tile | None = None
    mode: Mode = Mode.NONE
    placing: int | None = None
    panel: Panel | None = None
    messages: tuple[str, ...] = ()


@attrs.frozen
class Refusal:
    """An order that changed nothing."""

    text: str | None = None  # what the game shows; None if it refuses without a word
