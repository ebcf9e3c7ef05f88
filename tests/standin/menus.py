"""The retail game's screens around a map, in 1920 x 1080 pixels: how they look and what they do."""

import functools

import numpy as np

LONGEST_NAME = 32


def near(pointer, x, y):
    return abs(pointer[0] - x) <= 20 and abs(pointer[1] - y) <= 10


@functools.cache
def picture(screen, width):
    """As B, G, R and an unused byte."""
    pixels = np.zeros((width * 9 // 16, width, 4), np.uint8)

    def fill(left, top, right, bottom, colour):
        left, top, right, bottom = (at * width // 1920 for at in (left, top, right, bottom))
        pixels[top:bottom, left:right, :3] = colour[::-1]

    if screen == "main":
        fill(0, 0, 1920, 1080, (150, 110, 70))
        fill(1200, 60, 1700, 900, (25, 20, 15))
        fill(530, 995, 820, 1040, (25, 20, 15))
    elif screen == "load":
        fill(300, 50, 1700, 1000, (210, 173, 124))
        fill(700, 200, 1600, 225, (99, 18, 0))
    elif screen in ("options", "save"):
        fill(350, 200, 1300, 850, (210, 173, 124))
    elif screen == "play":
        fill(0, 0, 1920, 885, (190, 160, 100))
    return pixels


class TextBox:
    def __init__(self, text="", limit=100):
        self.text, self.caret, self.limit = text, None, limit

    def click(self):
        self.caret = len(self.text) // 2

    def press(self, key):
        before, after = self.text[: self.caret], self.text[self.caret :]
        if key == "right":
            before, after = before + after[:1], after[1:]
        elif key == "backspace":
            before = before[:-1]
        elif (key == "space" or len(key) == 1) and len(self.text) < self.limit:
            before += " " if key == "space" else key
        self.text, self.caret = before + after, len(before)
