"""The game's picture, with what the player's hands are doing drawn over it."""

import functools

import attrs
from PIL import Image, ImageDraw

from actors.game import Pixels
from actors.recorder.layout import BLUE, GAME, GOLD, INK, LINE, NIGHT, Box, Colour
from actors.recorder.panels import STRONG
from actors.recorder.pixels import image_of, pixels_of
from tools.inputs import LEFT, Button, Input, Key, Move, Wheel

# How long each is shown, in frames.
_RING_FRAMES = 5
_BADGE_FRAMES = 7
_POINTER_FRAMES = 10

_SMOOTH = 4  # shapes are drawn this much larger and then reduced, as Pillow draws hard edges
_RING_RADIUS = 28


def fitted(size: tuple[int, int]) -> Box:
    """Where a screen of this size goes in the game's box."""
    scale = min(GAME.width / size[0], GAME.height / size[1])
    width, height = max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
    return Box((GAME.width - width) // 2, (GAME.height - height) // 2, width, height)


def scene_of(pixels: Pixels) -> Pixels:
    """A screen of any size, fitted to the game's box."""
    if pixels.shape[:2] == (GAME.height, GAME.width):
        return pixels
    screen = image_of(pixels)
    box = fitted(screen.size)
    if (whole := box.width // screen.width) > 1:  # keeps the pixels of a small game square
        screen = screen.resize(
            (screen.width * whole, screen.height * whole), Image.Resampling.NEAREST
        )
    scene = Image.new("RGB", GAME.size)
    scene.paste(screen.resize(box.size, Image.Resampling.BILINEAR), (box.x, box.y))
    return pixels_of(scene)


@attrs.define
class Overlay:
    """Time is counted in frames, so a click is seen for as long at any speed."""

    screen_size: tuple[int, int]
    label: str = ""  # beside the pointer: what is being built
    _frame: int = 0
    _pointer: tuple[int, int] | None = None
    _pointed: int = 0
    _rings: list[tuple[int, tuple[int, int], Colour]] = attrs.Factory(list)
    _badges: list[tuple[int, str]] = attrs.Factory(list)
    _held: list[str] = attrs.Factory(list)

    def add(self, event: Input) -> None:
        match event:
            case Move(x, y):
                box = fitted(self.screen_size)
                scale = box.width / self.screen_size[0]
                self._pointer = (box.x + round(x * scale), box.y + round(y * scale))
                self._pointed = self._frame
            case Button(button, True) if self._pointer:
                self._rings.append((self._frame, self._pointer, GOLD if button == LEFT else BLUE))
                self._pointed = self._frame
            case Key(name, True):
                self._held = [*(key for key in self._held if key != name), name]
                if self._badges and self._badges[-1][1] == _chord(self._held[:-1]):
                    self._badges.pop()  # the modifier's own
                self._badges.append((self._frame, _chord(self._held)))
            case Key(name, False):
                self._held = [key for key in self._held if key != name]
            case Wheel(notches):
                self._badges.append((self._frame, "WHEEL UP" if notches > 0 else "WHEEL DOWN"))

    def clear(self) -> None:
        """The hands are off the game."""
        self._frame += _POINTER_FRAMES
        self.label = ""

    def next_frame(self, scene: Pixels) -> Pixels:
        """A copy of the scene, with the hands as they are in the next frame."""
        now, shown = self._frame, scene.copy()
        self._frame += 1
        self._rings = [ring for ring in self._rings if now - ring[0] < _RING_FRAMES]
        self._badges = [
            (since, name)
            for since, name in self._badges[-5:]
            if now - since < _BADGE_FRAMES or name == _chord(self._held)
        ]
        for since, (x, y), colour in self._rings:
            _stamp(shown, _ring(now - since, colour), x - _RING_RADIUS, y - _RING_RADIUS)
        x = 14
        for _, name in self._badges:
            _stamp(shown, badge := _badge(name, INK), x, 14)
            x += badge.width + 6
        if self._pointer and now - self._pointed < _POINTER_FRAMES:
            x, y = self._pointer
            _stamp(shown, _arrow(), x - 1, y - 1)
            if self.label:
                badge = _badge(self.label, GOLD)
                _stamp(shown, badge, min(x + 18, GAME.width - badge.width), y + 14)
        return shown


def _chord(keys: list[str]) -> str:
    return " + ".join(keys).upper()


def _stamp(scene: Pixels, sprite: Image.Image, x: int, y: int) -> None:
    """Only the part under the sprite goes through Pillow: all of it would take milliseconds."""
    left, top = max(x, 0), max(y, 0)
    under = scene[top : max(y + sprite.height, 0), left : max(x + sprite.width, 0)]
    if under.size:
        image = image_of(under)
        image.paste(sprite, (x - left, y - top), sprite)
        under[:] = pixels_of(image)


@functools.cache
def _arrow() -> Image.Image:
    outline = ((1, 1), (1, 20), (6, 16), (9, 23), (13, 21), (10, 15), (16, 15))
    sprite = Image.new("RGBA", (18 * _SMOOTH, 25 * _SMOOTH))
    points = [(x * _SMOOTH, y * _SMOOTH) for x, y in outline]
    ImageDraw.Draw(sprite).polygon(points, "white", NIGHT, width=_SMOOTH * 3 // 2)
    return sprite.reduce(_SMOOTH)


@functools.cache
def _ring(age: int, colour: Colour) -> Image.Image:
    centre, grown = _RING_RADIUS * _SMOOTH, age / _RING_FRAMES
    sprite = Image.new("RGBA", (2 * centre, 2 * centre))
    radius = centre * (0.45 + 0.55 * grown)
    for ink, reach, width in ((NIGHT, radius + 2 * _SMOOTH, 8), (colour, radius, 4)):
        faded = (*ink, round(255 * (1 - 0.6 * grown)))
        ImageDraw.Draw(sprite).circle((centre, centre), reach, None, faded, width * _SMOOTH)
    return sprite.reduce(_SMOOTH)


@functools.lru_cache(maxsize=64)
def _badge(text: str, colour: Colour) -> Image.Image:
    text = STRONG.clip(text, 300)
    width, height = round(STRONG.width(text)) + 20, 28
    sprite = Image.new("RGBA", (width * _SMOOTH, height * _SMOOTH))
    corners = (0, 0, sprite.width - 1, sprite.height - 1)
    ImageDraw.Draw(sprite).rounded_rectangle(corners, 6 * _SMOOTH, NIGHT, LINE, _SMOOTH)
    sprite = sprite.reduce(_SMOOTH)
    STRONG.write(sprite, 10, 19, text, colour)
    return sprite
