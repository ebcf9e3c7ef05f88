"""One look at a castle economy. Town and the retail game's reader both produce this value.

It holds only what can be read from the retail game, so a tool cannot come to depend on Town.
"""

import enum
from collections.abc import Mapping
from typing import NamedTuple

import attrs

from scorer.goods import FOODS, Good, net_worth

TICKS_PER_SECOND = 30  # a game second
TICKS_PER_REAL_SECOND = 40  # the benchmark's speed
RAW_PER_POINT = 25  # popularity factors are stored in 25ths of a displayed point


class Tile(NamedTuple):
    """On screen, +x runs down-right and +y down-left."""

    x: int
    y: int


class Mode(enum.StrEnum):
    NONE = "none"
    PLACING = "placing"
    DEMOLISHING = "demolishing"


class Rations(enum.StrEnum):
    NONE = "none"
    HALF = "half"
    FULL = "full"
    EXTRA = "extra"
    DOUBLE = "double"


@attrs.frozen
class Camera:
    centre: Tile
    across: int  # tiles
    down: int  # rows
    zoom: float


@attrs.frozen
class Structure:
    """One record of the building table. A stockpile is four records, one a pile."""

    id: int
    type: int
    corner: Tile  # the lowest x and y of its footprint
    side: int
    stored: int = 0
    good: Good | None = None  # what a pile holds
    making: Good | None = None
    making_next: Good | None = None


@attrs.frozen
class Staffing:
    workers: int
    needed: int
    working: bool
    keep_access: bool


@attrs.frozen
class Panel:
    """The building whose panel is open."""

    id: int
    type: int
    staffing: Staffing | None = None
    missing_inputs: bool = False
    turned_off: bool = False
    hp: int | None = None
    max_hp: int | None = None


@attrs.frozen(kw_only=True)
class Reading:
    map_name: str
    tick: int  # the game's own count, which need not start at 0
    month: int  # 0 is January
    year: int
    gold: int
    goods: Mapping[Good, int]  # an absent good is 0
    owed: Mapping[Good, int]  # starting goods still to be delivered
    population: int
    housing: int
    idle_peasants: int
    popularity: int
    # Raw, by name: food, tax, crowding, fear, religion, ale, and the retail game's events.
    factors: Mapping[str, int]
    tax_level: int
    tax_gold: int  # a month; negative for a bribe
    rations: Rations
    foods_eaten: int
    foods_available: int
    efficiency: int | None  # percent; None until the game first works it out
    troops: int
    structures_map_wide: int
    structures: tuple[Structure, ...]  # the player's own, by id
    camera: Camera | None
    pointer_tile: Tile | None
    mode: Mode
    placing: int | None  # the menu item in hand, as `MenuButton.items` numbers it
    panel: Panel | None
    messages: tuple[str, ...]  # texts now on screen, trimmed

    def stock(self, good: Good) -> int:
        return self.goods.get(good, 0)

    @property
    def food(self) -> int:
        return sum(map(self.stock, FOODS))

    @property
    def net_worth(self) -> int:
        return net_worth(self.gold, self.goods)
