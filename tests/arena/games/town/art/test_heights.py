import subprocess
import sys

import numpy as np
import pytest

from arena.games.town.art.designs.buildings import portrait
from arena.games.town.art.heights import HEIGHT_PX
from arena.games.town.art.pen.sprites import rasterise, sketched
from tools.crusader.facts.catalogue import KEEP, MENU, SIGNPOST


def solid_pixels(kind):
    """Across and down from the back corner of the footprint."""
    surface, left, top = rasterise(sketched(portrait, kind), (1, 1)).upright
    across, down = np.nonzero(np.asarray(surface.get_view("A")) > 200)
    return across + left, down + top


def measured_height(kind):
    """How far the footprint must be drawn upwards to hold all of the picture but its finials."""
    across, down = solid_pixels(kind)
    return max(0, np.quantile(np.abs(across) / 2 - down, 0.97))


@pytest.mark.parametrize("kind", [*MENU, KEEP, SIGNPOST], ids=lambda kind: kind.name)
def test_a_picture_fills_the_block_that_clicks_are_picked_by(kind):
    assert HEIGHT_PX[kind] == pytest.approx(measured_height(kind), abs=4)
    across, down = solid_pixels(kind)
    over_the_footprint = down + np.abs(across) / 2 <= kind.side * 32
    assert np.mean(over_the_footprint & (np.abs(across) <= kind.side * 32)) > 0.97


def test_heights_load_without_pygame_and_the_painter_loads_without_a_word():
    program = (
        "import sys, arena.games.town.art.heights\n"
        "assert 'pygame' not in sys.modules\n"
        "from arena.games.town.art.guide import guide_pictures, pygame\n"
        "guide_pictures()\n"
        "assert not pygame.display.get_init() and not pygame.mixer.get_init()"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")
