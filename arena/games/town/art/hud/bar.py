"""The bar along the bottom: the town's figures, then the menu or a panel."""

import numpy as np
import pygame

from arena.games.town.art.designs.goods import icon
from arena.games.town.art.hud import symbols
from arena.games.town.art.hud.canvas import (
    BRASS,
    CHOSEN,
    CRIMSON,
    FAINT_INK,
    INK,
    IVORY,
    LEATHER,
    PARCHMENT,
    Canvas,
    box_round,
)
from arena.games.town.art.hud.panels import draw_panel
from arena.games.town.art.hud.trays import draw_tray, price_tag
from arena.games.town.art.land.dabs import noise
from arena.games.town.art.pen.sprites import Cache, surface_of
from arena.games.town.scene import Scene
from scorer.goods import FOODS, Good, Store
from scorer.reading import Mode, Reading
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import KEEP
from tools.crusader.facts.layout import Box
from tools.crusader.facts.rules import MONTHS

BAR: Box = (0, layout.WORLD_BOTTOM, layout.WIDTH, layout.HEIGHT - layout.WORLD_BOTTOM)
FIGURES: Box = (10, 897, 778, 76)
STOCK: Box = (10, 979, 778, 94)
CALENDAR: Box = (1784, 897, 128, 176)
STRIP = (symbols.key, symbols.information, symbols.demolish, symbols.undo)
STRIP_PITCH = 42
GRAIN_LENGTH = 24  # pixels of one streak in the boards
COUNTED = (*(good for good in Good if good.store is Store.STOCKPILE), *FOODS)
CAPTIONS = ("Gold", "People / housing", "Popularity")


def _figure_x(number: int) -> int:
    return FIGURES[0] + 44 + 262 * number


def _stock_x(number: int) -> int:
    return STOCK[0] + 37 + 64 * number


def backdrop(ratio: float, cache: Cache) -> pygame.Surface:
    """All of the bar that never changes."""
    canvas = Canvas.over(BAR, ratio, cache)
    width, height = canvas.surface.size
    grain = noise(8, (height, width // GRAIN_LENGTH + 1), 2)[:, :, None]
    boards = (np.array([*LEATHER[::-1], 255]) + grain * np.array([2, 3, 5, 0])).astype(np.uint8)
    canvas.surface.blit(surface_of(boards.repeat(GRAIN_LENGTH, 1)), (0, 0))
    canvas.fill(INK, (0, BAR[1], BAR[2], 7))
    canvas.fill(BRASS, (0, BAR[1] + 1, BAR[2], 3))
    for box in (FIGURES, STOCK, CALENDAR):
        canvas.plate(box, PARCHMENT, BRASS)
    for number, caption in enumerate(CAPTIONS):
        canvas.text(caption, (_figure_x(number) + 36, 915), 22, FAINT_INK, "midleft")
    canvas.icon((_figure_x(0), 933), 1.2, symbols.coins)
    canvas.icon((_figure_x(1), 934), 1.2, symbols.folk)
    for number, good in enumerate(COUNTED):
        canvas.icon((_stock_x(number), 1010), 1, icon, good)
    canvas.building(KEEP, (1794, 905, 108, 100))
    x, y, width, height = layout.MINIMAP_BOX
    canvas.plate((x - 5, y - 4, width + 10, height + 9), INK, BRASS)
    return canvas.surface


def draw_bar(canvas: Canvas, scene: Scene) -> None:
    reading = scene.reading
    canvas.put(canvas.cache.picture(backdrop, canvas.ratio, canvas.cache), BAR[:2], "topleft")
    _figures(canvas, reading)
    if reading.panel:
        draw_panel(canvas, scene, reading.panel)
        return
    lit = scene.hovered or (scene.ghost.kind if scene.ghost else None)
    draw_tray(canvas, scene.tray, scene.tray_shown, lit)
    draw_strip(canvas, reading.mode is Mode.DEMOLISHING)
    canvas.text(price_tag(lit) if lit else scene.tray, (1138, 1056), 24, IVORY, "midleft")


def draw_strip(canvas: Canvas, demolishing: bool) -> None:
    x, y = layout.DEMOLISH
    top = y - STRIP.index(symbols.demolish) * STRIP_PITCH + 2
    canvas.plate((x - 19, top - 24, 42, len(STRIP) * STRIP_PITCH + 2), CRIMSON, BRASS)
    if demolishing:
        canvas.plate(box_round((x + 2, y), 38, 40), CHOSEN, BRASS)
    for number, symbol in enumerate(STRIP):
        colour = CRIMSON if demolishing and symbol is symbols.demolish else IVORY
        canvas.icon((x + 2, top - 2 + number * STRIP_PITCH), 0.75, symbol, colour)


def _figures(canvas: Canvas, reading: Reading) -> None:
    values = (
        f"{reading.gold:,}",
        f"{reading.population} / {reading.housing}",
        str(reading.popularity),
    )
    for number, value in enumerate(values):
        canvas.text(value, (_figure_x(number) + 36, 946), 48, INK, "midleft")
    mood = (reading.popularity >= 75) - (reading.popularity < 50)
    canvas.icon((_figure_x(2), 934), 1.2, symbols.face, mood)
    for number, good in enumerate(COUNTED):
        units = reading.stock(good)
        canvas.text(str(units), (_stock_x(number), 1051), 29, INK if units else FAINT_INK)
    middle = layout.centre(CALENDAR)[0]
    canvas.text(MONTHS[reading.month], (middle, 1022), 28)
    canvas.text(str(reading.year), (middle, 1051), 34)
