"""Smoke, flames and flags, frame by frame."""

import math

from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.sketch import Effect, Sketch
from arena.games.town.art.pen.sprites import Layer, Scale, faded, rasterise, sketched

PHASES = 8


def _smoke(s: Sketch, turn: float) -> None:
    for puff in range(4):
        age = (puff + turn) / 4
        size = 4 + 11 * math.sin(age * math.pi * 0.92) * age**0.5
        s.oval(c.WHITE, complex(26 * age**2 + 3 * math.sin(age * 9), -4 - 54 * age), size)


def _flame(s: Sketch, turn: float) -> None:
    for colour, size in (((222, 64, 28), 1.0), ((252, 150, 36), 0.74), ((255, 232, 120), 0.42)):
        for tongue in (-1, 1, 0):
            flicker = math.sin(math.tau * (turn * 2 + tongue / 3))
            tip = complex(tongue * 8 + 3 * flicker, abs(tongue) * 9 - 30 - 5 * flicker)
            outline = (2j, tongue * 5 - 7 - 6j, tip, tongue * 5 + 7 - 6j)
            s.fill(colour, *[point * size for point in outline])


def _flag(s: Sketch, turn: float) -> None:
    s.stroke(c.DARK, 2.5, 0j, -52j)
    wave = [complex(n * 6, -42 + n**0.5 * 1.8 * math.sin(n - turn * math.tau)) for n in range(8)]
    for n in range(7):
        near, far = (9 - n) * 1j, (8 - n) * 1j
        tone = 0.95 + (wave[n + 1] - wave[n]).imag * 0.05
        s.fill(
            c.dim(c.RED, tone), wave[n] - near, wave[n + 1] - far, wave[n + 1] + far, wave[n] + near
        )


EFFECTS = {Effect.SMOKE: _smoke, Effect.FLAME: _flame, Effect.FLAG: _flag}


def _still(s: Sketch, effect: Effect, phase: int) -> None:
    s.outlined = False
    EFFECTS[effect](s, phase / PHASES)


def freeze(s: Sketch) -> None:
    """Draw a sketch's flames and flags into it, for a picture that does not move."""
    for effect, at in s.effects:
        if effect is not Effect.SMOKE:
            s.paste(sketched(_still, effect, 0), at)


def frame(scale: Scale, effect: Effect, phase: int) -> Layer:
    (layer,) = rasterise(sketched(_still, effect, phase), scale).layers
    return faded(layer, c.WHITE, 0.55) if effect is Effect.SMOKE else layer
