"""All that is drawn in one frame. The game builds it and the art paints it, so art cannot play."""

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from scorer.goods import Good
from scorer.reading import Reading, Tile
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import Point, Stall, Tray
from tools.crusader.facts.tiles import TileMap


# These two are tuples, which are quick to make: each frame has hundreds.
class Standing(NamedTuple):
    """A building. A stockpile is one of these, with its four piles."""

    id: int
    kind: Kind
    corner: Tile
    busy: bool = False
    no_access: bool = False
    growth: int = 0  # percent: a crop's ripeness, or a dairy's herd
    # A stockpile's piles in the order of PILE_OFFSETS; a quarry's stone; a granary's food.
    stock: tuple[tuple[Good | None, int], ...] = ()


class Figure(NamedTuple):
    """Someone who is out of doors."""

    id: int
    job: Kind | None  # None for an idle peasant; a tether's worker leads an ox
    x: float  # in tiles
    y: float
    heading: tuple[int, int]  # the tile step being walked; (0, 0) when standing
    load: Good | None = None


@attrs.frozen
class Ghost:
    """The building in hand, under the pointer."""

    kind: Kind
    corner: Tile
    fits: bool


@attrs.frozen(kw_only=True)
class Scene:
    reading: Reading  # the figures, the camera, the open panel and the messages
    tiles: TileMap  # the whole map. Ground and height never change; trees are felled
    land_version: int  # rises whenever the cover or a building changes, for caches
    buildings: tuple[Standing, ...]
    figures: tuple[Figure, ...]
    paused: bool
    flat: bool
    ghost: Ghost | None
    tray: Tray
    tray_shown: int  # percent, while it fades in
    hovered: Kind | None  # the menu button under the pointer
    stall: Stall | None  # the market panel's page: categories, then goods...
    ware: Good | None  # ...then one good
    owed: Mapping[str, int]  # the starting package still to come, gold included
    # The view can sit part of a tile off its centre tile: add this to where the projection puts
    # anything in the world. In pixels of a screen 1920 wide.
    shift: Point = (0, 0)
