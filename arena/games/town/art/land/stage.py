"""Sprites at their places on a picture, and the order in which they cover each other."""

from operator import itemgetter

import pygame

from arena.games.town.art.pen.sketch import Effect
from arena.games.town.art.pen.sprites import OVER, Blit, Layer, Sprite


class Stage:
    """Floors and shadows go down first, as they were added. Then all that is upright, by depth."""

    def __init__(self) -> None:
        self._floors: list[Blit] = []
        self._uprights: list[tuple[float, Blit]] = []
        self.effects: list[tuple[Effect, int, int, float]] = []  # each frame adds its own picture

    def add(self, sprite: Sprite, x: int, y: int, depth: float) -> None:
        floor, upright, _ = sprite
        if floor:
            self._floors.append(floor.at(x, y))
        if upright:
            self._uprights.append((depth, upright.at(x, y)))

    def add_upright(self, layer: Layer, x: int, y: int, depth: float) -> None:
        self._uprights.append((depth, layer.at(x, y)))

    def add_effects(self, sprite: Sprite, x: int, y: int, depth: float, busy: bool) -> None:
        for effect, across, down in sprite.effects:
            if busy or effect is not Effect.SMOKE:
                self.effects.append((effect, x + across, y + down, depth))

    def extend(self, other: "Stage") -> None:
        self._floors += other._floors
        self._uprights += other._uprights

    def draw(self, onto: pygame.Surface) -> None:
        onto.fblits(self._floors, OVER)
        onto.fblits(map(itemgetter(1), sorted(self._uprights, key=itemgetter(0))), OVER)
