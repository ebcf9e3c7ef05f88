"""The game's menus: recognising them, and the clicks that load and save."""

from collections.abc import Callable

import trio

from actors.game import Pixels
from arena.games.crusader.screen import Screen
from tools.crusader.facts.layout import HEIGHT, WIDTH, Point
from tools.crusader.hands.hands import HOVER_MS, PRESS_MS
from tools.inputs import LEFT, Button, Gesture, Hold, Move, chord

SKIP: Point = (960, 540)  # ends a logo, and does nothing on the main menu
LOAD_GAME: Point = (670, 1018)
SEARCH_BOX: Point = (1178, 976)
FIRST_ROW: Point = (900, 261)
LOAD: Point = (408, 877)
SAVE_GAME: Point = (958, 298)
NAME_FIELD: Point = (600, 496)
SAVE: Point = (474, 742)

LONGEST_NAME = 32  # that the save dialog takes
TYPED_MS = 30  # a text box takes events, so its keys need not be held for a frame

# The menus are animated, so they are known by a few pixels that never change.
_BUTTON_BARS = ((560, 1018), (790, 1018), (1240, 80), (1640, 120), (1640, 720), (1240, 870))
_ARTWORK = (400, 600)
_PARCHMENT = ((400, 600), (1200, 130), (1240, 80), (1640, 120))
_LIST_HEADING = (1000, 212)


def is_main_menu(pixels: Pixels) -> bool:
    dark = all(max(_colour(pixels, point)) <= 40 for point in _BUTTON_BARS)
    return dark and sum(_colour(pixels, _ARTWORK)) >= 3 * 80


def is_load_dialog(pixels: Pixels) -> bool:
    red, green, blue = _colour(pixels, _LIST_HEADING)
    parchment = all(
        r >= 170 and g >= 130 and 80 <= b <= 160 and r > g > b
        for r, g, b in (_colour(pixels, point) for point in _PARCHMENT)
    )
    return parchment and 60 <= red <= 140 and green <= 45 and blue <= 35


def click(point: Point, then_ms: int = 0) -> Gesture:
    press = Button(LEFT, True), Hold(PRESS_MS), Button(LEFT, False)
    return Move(*point), Hold(HOVER_MS), *press, Hold(then_ms)


def typed(*keys: str) -> Gesture:
    return tuple(part for key in keys for part in (*chord(key, hold_ms=TYPED_MS), Hold(TYPED_MS)))


def spelt(text: str) -> Gesture:
    return typed(*("space" if letter == " " else letter for letter in text.lower()))


def replaced(old_length: int, text: str) -> Gesture:
    """Type `text` in place of what a box holds. A click may have left the caret inside that."""
    presses = old_length + 5
    return *typed(*["right"] * presses, *["backspace"] * presses), *spelt(text)


async def shows(screen: Screen, looks_right: Callable[[Pixels], bool], seconds: float) -> bool:
    end = trio.current_time() + seconds
    while not looks_right(await screen.grab()):
        if trio.current_time() >= end:
            return False
        await trio.sleep(0.2)
    return True


async def skip_to_main_menu(screen: Screen, seconds: int) -> bool:
    for _ in range(seconds):
        if await shows(screen, is_main_menu, 0.8):
            return True
        await screen.perform(click(SKIP))
    return False


async def open_load_dialog(screen: Screen) -> bool:
    for _ in range(5):
        if await shows(screen, is_main_menu, 0):
            await screen.perform(click(LOAD_GAME))
        if await shows(screen, is_load_dialog, 3):
            await trio.sleep(1)
            return True
    return False


async def choose_save(screen: Screen, name: str, *, again: bool) -> None:
    """In the load dialog. `again` if the search box holds an earlier try."""
    await screen.perform(click(SEARCH_BOX, 400))
    await screen.perform(replaced(len(name), name) if again else spelt(name))
    await screen.perform((Hold(1000), *click(FIRST_ROW, 800), *click(LOAD)))


async def save_as(screen: Screen, name: str, old_length: int) -> None:
    """From the options menu. The dialog opens holding the name of the save that was loaded."""
    await screen.perform((*click(SAVE_GAME, 1500), *click(NAME_FIELD, 400)))
    await screen.perform((*replaced(old_length, name), Hold(400), *click(SAVE)))


def _colour(pixels: Pixels, point: Point) -> tuple[int, int, int]:
    height, width, _ = pixels.shape
    blue, green, red, _ = pixels[point[1] * height // HEIGHT, point[0] * width // WIDTH].tolist()
    return red, green, blue
