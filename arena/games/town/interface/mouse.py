"""What a click asks for, by what lies under the pointer."""

from collections.abc import Mapping
from typing import TypeVar

from arena.games.town.interface import orders
from arena.games.town.interface.orders import Order
from arena.games.town.interface.picking import Picked
from arena.games.town.interface.screen import Screen
from scorer.reading import Structure
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import GRANARY, KEEP, MARKETPLACE, MENU, Kind, kind_of
from tools.crusader.facts.layout import Box, Point, Tray, inside
from tools.crusader.facts.projection import minimap_tile

T = TypeVar("T")

# Only the middles of some buttons are known. These take a click from this many pixels away.
BUTTON_REACH = 53
DEMOLISH_REACH = (30, 20)  # across and down
TRADE_REACH = (75, 27)

TRAYS = {
    tray: [(kind, kind.button) for kind in MENU if kind.button and kind.button.tray is tray]
    for tray in Tray
}


def left_click(screen: Screen, picked: Picked | None) -> Order | None:
    if inside(layout.MINIMAP_BOX, screen.pointer):
        return _on_minimap(screen)
    if screen.pointer[1] < layout.WORLD_BOTTOM:
        return _on_world(screen, picked) if picked and not screen.paused else None
    if screen.selected:
        return None if screen.paused else _on_panel(screen, screen.selected)
    return _on_menu(screen)


def hovered_button(screen: Screen) -> Kind | None:
    if screen.selected or not inside(layout.TRAY_BOX, screen.pointer):
        return None
    buttons = {
        kind: button.click
        for kind, button in TRAYS[screen.tray]
        if inside(button.box or _around(button.click), screen.pointer)
    }
    return _nearest(buttons, screen.pointer)


def _on_minimap(screen: Screen) -> Order | None:
    if screen.in_hand:
        return None
    if screen.selected:
        return orders.Dismiss()  # the panel swallows the click
    view = screen.view
    return orders.Travel(minimap_tile(view.camera.centre, view.extent, screen.pointer))


def _on_world(screen: Screen, picked: Picked) -> Order | None:
    if screen.in_hand:
        return orders.Place(screen.in_hand, screen.in_hand.corner(picked.tile))
    if picked.building is None:
        return orders.Dismiss() if screen.selected else None
    if screen.demolishing:
        return orders.Demolish(picked.building)
    return orders.OpenPanel(picked.building)


def _on_menu(screen: Screen) -> Order | None:
    """The military buttons are only pictures."""
    if inside(_around(layout.DEMOLISH, *DEMOLISH_REACH), screen.pointer):
        return orders.TakeDemolisher()
    ready = screen.tray_shown == 100
    pages = layout.TABS | layout.SUBPAGES if ready and screen.tray is Tray.TOWN else layout.TABS
    for tray, box in pages.items():
        if inside(box, screen.pointer):
            return orders.ShowTray(tray)
    kind = hovered_button(screen)
    return orders.TakeBuilding(kind) if kind and ready else None


def _on_panel(screen: Screen, building: Structure) -> Order | None:
    if screen.ware:
        for at, buying in ((layout.BUY, True), (layout.SELL, False)):
            if inside(_around(at, *TRADE_REACH), screen.pointer):
                return orders.Trade(screen.ware, buying)
        return None
    buttons = _panel_buttons(building, screen.stall).items()
    return _nearest(
        {order: at for order, at in buttons if inside(_around(at), screen.pointer)}, screen.pointer
    )


def _panel_buttons(building: Structure, stall: layout.Stall | None) -> Mapping[Order, Point]:
    kind = kind_of(building.type)
    if kind == KEEP:
        return {orders.ChangeTax(-1): layout.TAX_DOWN, orders.ChangeTax(1): layout.TAX_UP}
    if kind == GRANARY:
        return {orders.SetRations(rations): at for rations, at in layout.RATIONS.items()}
    if kind == MARKETPLACE and stall:
        wares = layout.WARES.items()
        return {orders.TurnMarketPage(stall, good): at for good, (of, at) in wares if of is stall}
    if kind == MARKETPLACE:
        return {orders.TurnMarketPage(stall): at for stall, at in layout.STALLS.items()}
    if kind and len(kind.products) > 1:
        products = zip(kind.products, layout.PRODUCTS, strict=True)
        return {orders.SetProduct(building.id, good): at for good, at in products}
    return {}


def _around(middle: Point, across: int = BUTTON_REACH, down: int = BUTTON_REACH) -> Box:
    return middle[0] - across, middle[1] - down, 2 * across, 2 * down


def _nearest(buttons: Mapping[T, Point], pointer: Point) -> T | None:
    """Buttons overlap, and the one whose middle is closest takes the click."""

    def distance(button: T) -> int:
        x, y = buttons[button]
        return (x - pointer[0]) ** 2 + (y - pointer[1]) ** 2

    return min(buttons, key=distance, default=None)
