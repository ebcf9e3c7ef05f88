"""Town's economy with 500 people: its speed, and the cost of building in it and looking at it."""

import time

from tests.benchmarks.measuring import FIGURES, print_table
from tests.support.big_town import big_town, run
from tests.support.plain import build_near
from tools.crusader.facts.catalogue import BAKERY, KEEP
from tools.crusader.facts.rules import WEEK_TICKS

TICKS = 60_000
PLACEMENTS = 40


def seconds(action, times=1):
    start = time.process_time()
    for _ in range(times):
        action()
    return (time.process_time() - start) / times


def placement_ms(economy):
    """With the week that follows, in which routes that it has cut are found again."""
    keep = next(building for building in economy.standing() if building.kind is KEEP)

    def place():
        build_near(economy, BAKERY, keep.corner)
        run(economy, WEEK_TICKS)

    return 1000 * seconds(place, PLACEMENTS)


def rows():
    economy = big_town()
    yield "people", economy.reading().population, "500"
    for step in (WEEK_TICKS, 4):
        speed = TICKS / seconds(lambda step=step: run(economy, TICKS, step))
        yield f"ticks a second, {step} at a time", f"{speed:,.0f}", "20,000"
    looks = {
        "four ticks and a reading": lambda: (economy.advance(4), economy.reading()),
        "the buildings and figures of a frame": lambda: (economy.standing(), economy.figures()),
        "a state hash": economy.state_hash,
    }
    for name, look in looks.items():
        yield name, f"{1000 * seconds(look, 200):.3f} ms", ""
    yield "a placement, its site and the week after", f"{placement_ms(economy):.1f} ms", ""


if __name__ == "__main__":
    print_table(FIGURES, rows())
