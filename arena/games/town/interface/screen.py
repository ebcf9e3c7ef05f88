"""The state of the interface."""

import attrs

from arena.games.town.interface.view import View
from scorer.goods import Good
from scorer.reading import TICKS_PER_REAL_SECOND, Mode, Structure, Tile
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import HEIGHT, WIDTH, Point, Stall, Tray
from tools.crusader.facts.messages import SHOWN_MS

FADE_MS = 600  # a new tray drops clicks for this long


@attrs.define(kw_only=True)
class Screen:
    ms: int = 0  # interface time
    paused: bool = False
    speed: int = TICKS_PER_REAL_SECOND

    view: View
    flat: bool = False
    bookmarks: dict[str, Tile] = attrs.Factory(dict)

    keys_down: list[str] = attrs.Factory(list)
    pointer: Point = (WIDTH // 2, HEIGHT // 2)
    noticed_pointer: Point = (WIDTH // 2, HEIGHT // 2)  # the world learns of a move a little late

    tray: Tray = Tray.CASTLE
    tray_since: int = -FADE_MS

    # At most one of these three at a time.
    in_hand: Kind | None = None
    demolishing: bool = False
    selected: Structure | None = None  # whose panel is open, as it was when it opened
    stall: Stall | None = None
    ware: Good | None = None

    refusal: str = ""
    refusal_until: int = 0

    @property
    def mode(self) -> Mode:
        if self.in_hand:
            return Mode.PLACING
        return Mode.DEMOLISHING if self.demolishing else Mode.NONE

    @property
    def tray_shown(self) -> int:
        """In percent."""
        return min(100, (self.ms - self.tray_since) * 100 // FADE_MS)

    def dismiss(self) -> None:
        self.in_hand = self.selected = self.stall = self.ware = None
        self.demolishing = False

    def centre_on(self, tile: Tile) -> None:
        self.view = self.view.centred_on(tile)

    def say(self, refusal: str) -> None:
        self.refusal, self.refusal_until = refusal, self.ms + SHOWN_MS
