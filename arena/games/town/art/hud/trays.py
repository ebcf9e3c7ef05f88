"""The construction menu: its tabs, and a tray of buildings for each."""

import pygame

from arena.games.town.art.designs.goods import icon
from arena.games.town.art.hud import symbols
from arena.games.town.art.hud.canvas import (
    BRASS,
    BUTTON,
    CHOSEN,
    FAINT_INK,
    INK,
    PARCHMENT,
    Canvas,
    box_round,
)
from arena.games.town.art.pen.sketch import Sketch
from arena.games.town.art.pen.sprites import Cache
from scorer.goods import Good
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts import layout
from tools.crusader.facts.buttons import MenuButton
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import Box, Tray

SHEET: Box = (804, 893, 712, 140)  # the parchment under a tray
SYMBOLS = {
    Tray.CASTLE: symbols.tower,
    Tray.INDUSTRY: symbols.hammer,
    Tray.FARM: lambda sketch: icon(sketch, Good.APPLES),
    Tray.TOWN: symbols.house,
    Tray.WEAPONS: lambda sketch: icon(sketch, Good.SWORDS),
    Tray.FOOD: lambda sketch: icon(sketch, Good.BREAD),
    Tray.BAD_THINGS: symbols.fright,
    Tray.GOOD_THINGS: symbols.flower,
}
SHORT_NAMES = {
    kinds.FLETCHER: "Fletcher",
    kinds.BURNING_STAKE: "Stake",
    kinds.STRETCHING_RACK: "Rack",
    kinds.CHOPPING_BLOCK: "Block",
    kinds.DUNKING_STOOL: "Dunking",
    kinds.DANCING_BEAR: "Bear",
    kinds.SHRUB_GARDEN: "Shrubs",
}
NAME_HEIGHT = 14


def short_name(kind: Kind) -> str:
    return SHORT_NAMES.get(kind, kind.name.removesuffix("'s Workshop"))


def _symbol(s: Sketch, tray: Tray) -> None:
    SYMBOLS[tray](s)


def draw_tabs(canvas: Canvas, tray: Tray) -> None:
    chosen = Tray.TOWN if tray in layout.SUBPAGES else tray
    for tab, box in layout.TABS.items():
        canvas.plate(
            box, CHOSEN if tab is chosen else (198, 172, 128), BRASS if tab is chosen else INK
        )
        canvas.icon(layout.centre(box), 0.85, _symbol, tab)


def _box_of(button: MenuButton) -> Box:
    return button.box or box_round(button.click, 72, 54)


def tray_picture(tray: Tray, ratio: float, cache: Cache) -> pygame.Surface:
    """What a tray shows, on a clear sheet so that it can fade in."""
    canvas = Canvas.over(SHEET, ratio, cache)
    buttons = [
        (kind, _box_of(kind.button))
        for kind in kinds.MENU
        if kind.button and kind.button.tray is tray
    ]
    for kind, (x, y, width, height) in buttons:
        canvas.building(kind, (x, y - 2, width, height - NAME_HEIGHT + 2))
    for kind, (x, y, width, height) in buttons:
        canvas.text(short_name(kind), (x + width // 2, y + height - NAME_HEIGHT // 2), 21)
    if tray is Tray.TOWN:
        for subpage, box in layout.SUBPAGES.items():
            canvas.plate(box, BUTTON)
            canvas.icon(layout.centre(box), 0.9, _symbol, subpage)
    elif tray is Tray.CASTLE:
        canvas.text("Walls, towers and troops", (1065, 955), 28, FAINT_INK)
        canvas.text("cannot be built in this game", (1065, 983), 28, FAINT_INK)
    return canvas.surface


def draw_tray(canvas: Canvas, tray: Tray, shown: int = 100, lit: Kind | None = None) -> None:
    canvas.plate(SHEET, PARCHMENT, BRASS)
    if lit and lit.button and lit.button.tray is tray:
        canvas.plate(_box_of(lit.button), CHOSEN, BRASS)
    picture = canvas.cache.picture(tray_picture, tray, canvas.ratio, canvas.cache)
    if shown < 100:
        picture = picture.copy()
        picture.fill([255 * shown // 100] * 4, None, pygame.BLEND_RGBA_MULT)
    canvas.put(picture, SHEET[:2], "topleft")
    draw_tabs(canvas, tray)


def price_tag(kind: Kind) -> str:
    costs = [
        f"{units} {name}" for units, name in ((kind.wood, "wood"), (kind.gold, "gold")) if units
    ]
    return f"{kind.name}: {', '.join(costs) or 'free'}"
