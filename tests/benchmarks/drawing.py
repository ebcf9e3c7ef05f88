"""What Town's pictures cost, in CPU time, in a town of 500 people.

Sprites are drawn ahead while a game waits, as it does for a model. New places and zooms are timed
after that, and also as a player meets them who never lets the game wait.
"""

import gc
import itertools
import os
import statistics
import time

import attrs

from arena.games.town.art.guide import guide_pictures
from arena.games.town.art.painter import Painter
from tests.benchmarks.measuring import FIGURES, peak_mb, print_table
from tests.support.big_town import big_town
from tests.support.scenes import moved, opening, showing
from tools.crusader.facts.projection import ZOOMS

FRAMES, TICKS_PER_FRAME = 200, 10
# Steps of about a screen at zoom 1, in tiles: each view is mostly ground not yet painted.
JUMPS = [(30 * (u + v), 30 * (v - u)) for u, v in itertools.product(range(4), range(-2, 2))]


def cpu_ms(work, *args):
    start = time.process_time()
    work(*args)
    return (time.process_time() - start) * 1000


def filmed(painter, economy, width, zoom=1.0):
    for _ in range(FRAMES):
        economy.advance(TICKS_PER_FRAME)
        scene = moved(showing(opening("sinkhole"), economy), zoom=zoom)
        yield cpu_ms(painter.paint, scene, width)


def travelling(painter, scene, label):
    jumps = [cpu_ms(painter.paint, moved(scene, dx, dy), 1280) for dx, dy in JUMPS]
    yield f"{label}: a new place, median ms", statistics.median(jumps), 20
    yield f"{label}: a new place, worst ms", max(jumps), 20
    zooms = [cpu_ms(painter.paint, moved(scene, zoom=zoom), 1280) for zoom in ZOOMS[1:]]
    yield f"{label}: a new zoom, worst ms", max(zooms), 20


def measures():
    economy, painter = big_town(), Painter()
    scene = showing(opening("sinkhole"), economy)
    gc.freeze()  # as an episode does
    yield "the guide, ms", cpu_ms(guide_pictures), 500
    yield "first paint, ms", cpu_ms(painter.paint, scene, 1280), 700
    yield from travelling(painter, scene, "with no spare time")
    painter = Painter()
    painter.paint(scene, 1280)
    ahead = painter.draw_ahead(scene, 1280)
    yield "spare time used, ms", cpu_ms(list, ahead), None
    yield from travelling(painter, scene, "after it")
    yield "screenshot, mean ms", statistics.mean(filmed(painter, economy, 1280)), 20
    built = [attrs.evolve(scene, land_version=-version) for version in range(20)]
    costs = [cpu_ms(painter.paint, changed, 1280) for changed in built]
    yield "screenshot after building, median ms", statistics.median(costs), 20
    yield "video frame 960 wide, mean ms", statistics.mean(filmed(painter, economy, 960)), 6
    widest = list(filmed(painter, economy, 1280, ZOOMS[-1]))
    yield "screenshot at the widest zoom, mean ms", statistics.mean(widest), 20
    for width, zoom, (dx, dy) in itertools.product((1280, 2560), ZOOMS, JUMPS):
        painter.paint(moved(scene, dx, dy, zoom), width)
    yield "peak memory after every zoom at 2560 wide, MB", peak_mb(os.getpid()), 500


if __name__ == "__main__":
    print_table(FIGURES, ((measure, f"{figure:.1f}", goal) for measure, figure, goal in measures()))
