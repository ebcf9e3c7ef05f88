"""Everything that an input can ask for, how long each takes, and what it then does.

A delay is the one measured on the retail game. Where only a safe wait is known, it is half of that.
"""

import abc
from typing import ClassVar

import attrs

from arena.games.town.economy import Economy, Refusal
from arena.games.town.interface.screen import Screen
from arena.games.town.interface.view import clamp
from scorer.goods import Good, Store
from scorer.reading import Rations, Structure, Tile
from tools.crusader.facts.catalogue import MARKETPLACE, SIGNPOST, STOCKPILE, Kind
from tools.crusader.facts.layout import Point, Stall, Tray
from tools.crusader.facts.messages import NOT_ADJACENT

CLICK_MS = 35
HOTKEY_MS = 400
TOOL_MS = 750
SLOWEST, FASTEST = 10, 90  # ticks a real second


class Order(abc.ABC):
    delay_ms: ClassVar[int] = 0

    @abc.abstractmethod
    def land(self, screen: Screen, economy: Economy) -> None: ...


class Selection(Order):
    """Fills the hand or opens a panel, unless a dismissal is asked for while it is on its way."""


class TogglePause(Order):
    def land(self, screen: Screen, economy: Economy) -> None:
        screen.paused = not screen.paused


@attrs.frozen
class ChangeSpeed(Order):
    by: int

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.speed = clamp(screen.speed + self.by, SLOWEST, FASTEST)


@attrs.frozen
class NoticePointer(Order):
    delay_ms = 25
    at: Point

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.noticed_pointer = self.at


@attrs.frozen
class Travel(Order):
    """By the minimap."""

    delay_ms = 250
    to: Tile

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.centre_on(self.to)


@attrs.frozen
class Zoom(Order):
    delay_ms = 200
    steps_out: int

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.view = screen.view.zoomed(self.steps_out)


class ToggleFlat(Order):
    delay_ms = 200

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.flat = not screen.flat


@attrs.frozen
class SetBookmark(Order):
    digit: str

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.bookmarks[self.digit] = screen.view.camera.centre


@attrs.frozen
class GoToBookmark(Order):
    delay_ms = HOTKEY_MS
    digit: str

    def land(self, screen: Screen, economy: Economy) -> None:
        if tile := screen.bookmarks.get(self.digit):
            screen.centre_on(tile)


class GoToSignpost(Order):
    delay_ms = HOTKEY_MS

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.centre_on(SIGNPOST.middle(economy.tiles.signposts[0]))


@attrs.frozen
class ShowTray(Order):
    tray: Tray

    def land(self, screen: Screen, economy: Economy) -> None:
        if self.tray is not screen.tray:
            screen.tray, screen.tray_since = self.tray, screen.ms


@attrs.frozen
class TakeBuilding(Selection):
    delay_ms = TOOL_MS
    kind: Kind

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.dismiss()
        only_one = self.kind == MARKETPLACE
        found = (only_one or self.kind.store) and _centre_on_first(self.kind, screen, economy)
        if not (only_one and found):
            screen.in_hand = self.kind


class TakeDemolisher(Selection):
    delay_ms = TOOL_MS

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.dismiss()
        screen.demolishing = True


@attrs.frozen
class OpenPanel(Selection):
    delay_ms = 600
    building: Structure

    def land(self, screen: Screen, economy: Economy) -> None:
        if _stands(self.building, economy):
            screen.dismiss()
            screen.selected = self.building


@attrs.frozen
class Summon(Order):
    """A building's hotkey opens its panel or, if that is open, centres the view on it."""

    delay_ms = HOTKEY_MS
    kind: Kind

    def land(self, screen: Screen, economy: Economy) -> None:
        if screen.selected and screen.selected.type == self.kind.type:
            screen.centre_on(self.kind.middle(screen.selected.corner))
        elif first := _first(self.kind, economy):
            OpenPanel(first).land(screen, economy)


class Dismiss(Order):
    delay_ms = 400

    def land(self, screen: Screen, economy: Economy) -> None:
        screen.dismiss()


@attrs.frozen
class Place(Order):
    delay_ms = CLICK_MS
    kind: Kind
    corner: Tile

    def land(self, screen: Screen, economy: Economy) -> None:
        refusal = economy.place(self.kind, self.corner)
        _show(refusal, screen)
        if refusal and refusal.text == NOT_ADJACENT[Store.STOCKPILE]:
            _centre_on_first(STOCKPILE, screen, economy)


@attrs.frozen
class Demolish(Order):
    delay_ms = 750
    building: Structure

    def land(self, screen: Screen, economy: Economy) -> None:
        if _stands(self.building, economy):
            economy.demolish(self.building.id)
        if screen.selected and not _stands(screen.selected, economy):
            screen.dismiss()


@attrs.frozen
class ChangeTax(Order):
    delay_ms = CLICK_MS
    by: int

    def land(self, screen: Screen, economy: Economy) -> None:
        economy.set_tax(economy.reading().tax_level + self.by)


@attrs.frozen
class SetRations(Order):
    delay_ms = CLICK_MS
    rations: Rations

    def land(self, screen: Screen, economy: Economy) -> None:
        economy.set_rations(self.rations)


@attrs.frozen
class SetProduct(Order):
    delay_ms = CLICK_MS
    id: int
    good: Good

    def land(self, screen: Screen, economy: Economy) -> None:
        economy.set_product(self.id, self.good)


@attrs.frozen
class TurnMarketPage(Order):
    delay_ms = 150
    stall: Stall
    ware: Good | None = None

    def land(self, screen: Screen, economy: Economy) -> None:
        if screen.selected and screen.selected.type == MARKETPLACE.type:
            screen.stall, screen.ware = self.stall, self.ware


@attrs.frozen
class Trade(Order):
    delay_ms = 450
    good: Good
    buying: bool

    def land(self, screen: Screen, economy: Economy) -> None:
        _show(economy.buy(self.good) if self.buying else economy.sell(self.good), screen)


def _stands(building: Structure, economy: Economy) -> bool:
    """Its id is not proof enough, as a later building may have been given it."""
    return any(
        (found.id, found.type, found.corner) == (building.id, building.type, building.corner)
        for found in economy.structures()
    )


def _first(kind: Kind, economy: Economy) -> Structure | None:
    return next((found for found in economy.structures() if found.type == kind.type), None)


def _centre_on_first(kind: Kind, screen: Screen, economy: Economy) -> bool:
    if first := _first(kind, economy):
        screen.centre_on(kind.middle(first.corner))
    return first is not None


def _show(refusal: Refusal | None, screen: Screen) -> None:
    if refusal and refusal.text:
        screen.say(refusal.text.strip())
