"""The values that cross the economy's boundary."""

import attrs

from scorer.reading import Tile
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


@attrs.frozen
class Refusal:
    """An order that changed nothing."""

    text: str | None = None  # what the game shows; None if it refuses without a word
