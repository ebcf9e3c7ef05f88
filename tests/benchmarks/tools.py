"""What the castle tools cost: in interface time, in CPU time and in a model's tokens."""

import json
import statistics
import time

import attrs
import trio

from arena.castle import RULES
from scorer.reading import Tile
from tests.benchmarks.measuring import FIGURES, print_table
from tests.support.big_town import big_town
from tests.support.castle import at, castle
from tests.support.seat import seated
from tests.support.seat import town as town_game
from tools.crusader import kit
from tools.crusader.facts.maps import SINKHOLE
from tools.declaration import declare
from tools.notes import PAGE_BYTES, PLAYBOOK_TOOLS, Notes, Page

BYTES_PER_TOKEN = 2.5  # on the safe side for any tokenizer
SEARCHED = ("Hovel", "Bakery", "Woodcutter", "Wheat Farm", "Iron Mine", "Stockpile", "Cathedral")


async def cost(town, tool, **arguments):
    """Interface seconds and CPU milliseconds of one call, without the rest of its turn."""
    controls = town.seat.controls
    ms, cpu = controls.now.ms, time.process_time()
    await town.use(tool, **arguments)
    return (controls.now.ms - ms) / 1000, (time.process_time() - cpu) * 1000


async def placements(count):
    """Hovels out of view, and so one minimap click away, from a menu that shows another tab."""
    async with castle("oasis") as town:
        sites = await town.sites("Hovel", count, Tile(town.keep.x + 25, town.keep.y + 25))
        wishes = [{"name": "Hovel", **at(site)} for site in sites]
        seconds, _ = await cost(town, "build_structure", placements=wishes)
        assert town.standing("Hovel") == sites
        return seconds


async def playbook_ms():
    """A whole turn of each tool, on a full playbook. Only a learning series has these."""
    game = town_game()
    game = attrs.evolve(game, tools=(*game.tools, *PLAYBOOK_TOOLS))
    async with seated(game, notes=Notes(playbook=Page())) as seat:
        for tool, arguments in (
            ("playbook_write", {"revision": 0, "text": "Wood".ljust(PAGE_BYTES, ".")}),
            ("playbook_edit", {"revision": 1, "before": "Wood", "after": "Iron"}),
            ("playbook_read", {}),
        ):
            began = time.process_time()
            assert "error" not in await seat.call(tool, **arguments)
            yield tool, (time.process_time() - began) * 1000


async def measures():
    one, five = await placements(1), await placements(5)
    yield "a placement with one minimap click, s", one, 3.5
    yield "a further one of its kind in view, s", (five - one) / 4, 1
    async with castle("sinkhole", economy=big_town()) as town:
        await cost(town, "map_overview")  # the imports
        searches = [
            (await cost(town, "find_sites", building=name, count=5, **where))[1]
            for name in SEARCHED
            for where in ({}, at(town.keep))
        ]
        yield "find_sites among 500 people, median ms", statistics.median(searches), 50
        yield "find_sites among 500 people, worst ms", max(searches), 50
        yield "map_overview among 500 people, ms", (await cost(town, "map_overview"))[1], 50
    async for tool, ms in playbook_ms():
        yield f"{tool}, ms", ms, None
    schemas = json.dumps([attrs.asdict(declare(tool)) for tool in kit.TOOLS], separators=(",", ":"))
    text = kit.system_prompt(SINKHOLE, SINKHOLE.seconds, RULES) + kit.text_guide() + schemas
    yield "briefing and schemas, tokens at 2.5 bytes each", len(text) / BYTES_PER_TOKEN, 19_700


async def main():
    print_table(
        FIGURES, [(name, f"{figure:,.2f}", goal) async for name, figure, goal in measures()]
    )


if __name__ == "__main__":
    trio.run(main)
