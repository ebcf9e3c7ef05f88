"""Where the camera looks."""

import functools

import attrs

from scorer.reading import Camera, Tile
from tools.crusader.facts.layout import Point
from tools.crusader.facts.projection import ZOOMS, camera_at, steps
from tools.crusader.facts.tiles import Extent

PARTS = 32  # of a unit of u or v; at zoom 1, one pixel across or half a pixel down
MARGIN = 12  # units of u and v that the camera keeps from the edge of the map


@attrs.frozen
class View:
    """The middle of the screen, which can lie part of a tile from the tile that is reported."""

    extent: Extent
    u: int = 0  # in parts
    v: int = 0
    zoom_step: int = 0

    @functools.cached_property
    def camera(self) -> Camera:
        centre = Tile((self.v + self.u) // (2 * PARTS), (self.v - self.u) // (2 * PARTS))
        return camera_at(centre, ZOOMS[self.zoom_step])

    @property
    def shift(self) -> Point:
        """How many pixels the land is from where the reported camera would put it."""
        camera = self.camera
        (x, y), (half, row) = camera.centre, steps(camera)
        return round((x - y - self.u / PARTS) * half), round((x + y - self.v / PARTS) * row)

    def centred_on(self, tile: Tile) -> "View":
        """Exactly on the tile, or on the nearest one that the camera can reach."""
        view = self._moved_to((tile.x - tile.y) * PARTS, (tile.x + tile.y) * PARTS)
        if (view.u + view.v) % (2 * PARTS) == 0:
            return view
        upper_half = 2 * view.v < (self.extent.v_low + self.extent.v_high) * PARTS
        return attrs.evolve(view, v=view.v + (PARTS if upper_half else -PARTS))

    def scrolled(self, right: int, down: int) -> "View":
        """By about this many pixels, at any zoom."""
        parts = round(1 / ZOOMS[self.zoom_step])
        return self._moved_to(self.u + right * parts, self.v + 2 * down * parts)

    def zoomed(self, steps_out: int) -> "View":
        return attrs.evolve(self, zoom_step=clamp(self.zoom_step + steps_out, 0, len(ZOOMS) - 1))

    def _moved_to(self, u: int, v: int) -> "View":
        extent = self.extent
        return attrs.evolve(
            self,
            u=clamp(u, (extent.u_low + MARGIN) * PARTS, (extent.u_high - MARGIN) * PARTS),
            v=clamp(v, (extent.v_low + MARGIN) * PARTS, (extent.v_high - MARGIN) * PARTS),
        )


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))
