"""Scenes for the art to paint: a map as it opens, any economy, and changes to either."""

import functools

import attrs
import numpy as np

from arena.games.town.interface import Town
from arena.games.town.maps import generate
from scorer.reading import Tile
from tools.crusader.facts.layout import WIDTH
from tools.crusader.facts.projection import camera_at
from tools.crusader.facts.tiles import LOW_GROUND, Ground


@functools.cache
def opening(name="oasis"):
    return attrs.evolve(Town(generate(name, 0)).scene(), owed={}, shift=(0, 0))


def bare():
    """Level sand with nothing on it."""
    scene = opening()
    tiles = attrs.evolve(
        scene.tiles,
        ground=np.full_like(scene.tiles.ground, Ground.EARTH),
        cover=np.zeros_like(scene.tiles.cover),
        height=np.full_like(scene.tiles.height, LOW_GROUND),
    )
    return attrs.evolve(scene, tiles=tiles, buildings=(), figures=())


def showing(scene, economy):
    """The scene's screen, over another economy."""
    return attrs.evolve(
        scene,
        reading=attrs.evolve(economy.reading(), camera=scene.reading.camera),
        tiles=economy.tiles,
        land_version=economy.land_version,
        buildings=economy.standing(),
        figures=economy.figures(),
    )


def reads(scene, **changes):
    return attrs.evolve(scene, reading=attrs.evolve(scene.reading, **changes))


def moved(scene, dx=0, dy=0, zoom=1.0):
    x, y = scene.reading.camera.centre
    return reads(scene, camera=camera_at(Tile(x + dx, y + dy), zoom))


def difference(painter, before, after, width=WIDTH):
    """The left, top, right and bottom of what differs, on the 1920 screen, or None."""
    changed = (painter.paint(before, width) != painter.paint(after, width))[:, :, :3]
    rows, columns = (np.flatnonzero(changed.any(others)) for others in ((1, 2), (0, 2)))
    if not len(rows):
        return None
    return tuple(
        edge * WIDTH / width for edge in (columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
    )
