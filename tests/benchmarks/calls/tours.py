"""A tour calls every tool of a game, in an order in which each can succeed, and times the calls."""

import itertools
import json
import time
from collections import defaultdict

ANCHORS = "armoury", "market", "granary", "keep", "stockpile"
WOOD_FOR_A_ROUND = 30
SEARCH_STEP = 25  # tiles, which is as far as find_sites looks


class Tour:
    def __init__(self, client):
        self._client = client
        self.seconds = defaultdict(list)  # by tool, of the calls that succeeded
        self.refusals = []
        self._revision = 0

    async def ask(self, tool, arguments=None):
        """Not timed. Whether it succeeded, and its JSON or else its words."""
        reply = await self._client.call(tool, arguments or {})
        # A castle tool that could not do its job is no error to the server, but names a remedy.
        if not reply.ok or any('"remedy"' in text for text in reply.texts):
            return False, " ".join(reply.texts)[:300]
        return True, next((json.loads(t) for t in reply.texts if t.startswith("{")), {})

    async def time(self, tool, *choices):
        """Times the first of these arguments that succeeds, since a town may lack room for some."""
        for arguments in choices or [{}]:
            began = time.perf_counter()
            succeeded, answer = await self.ask(tool, arguments)
            if succeeded:
                self.seconds[tool].append(time.perf_counter() - began)
                return answer
        self.refusals.append((tool, answer))
        return None

    async def saves(self, start_from="new"):
        """Leaves the game in that saved state, or else as it began."""
        await self.ask("save_state", {"name": "new"})
        await self.time("load_state", {"name": start_from})
        await self.time("save_state", {"name": "again"})
        await self.time("list_states")

    async def notes(self):
        await self.time("guide")
        steps = [{"step": f"Step {number} of the plan", "status": "pending"} for number in range(8)]
        await self.time("update_plan", {"plan": steps})
        await self.time("notebook_write", {"revision": self._revision, "text": "A note. " * 500})
        self._revision += 1
        await self.time("notebook_read")


async def tour_castle(tour, rounds, start_from="new"):
    await tour.saves(start_from)
    await tour.ask("wait_and_observe", {"seconds": 60})  # a new town is paid its goods by then
    await tour.ask("center_on", {"target": "keep"})
    keep = (await tour.ask("status"))[1]["camera"]["centre_tile"]
    for building in "Marketplace", "Granary", "Armory":
        if not (await tour.ask("building_info", {"name": building}))[1]["ownedTiles"]:
            await buy_wood(tour)  # refused until there is a market, which costs none
            site = first_site(await tour.time("find_sites", *searches(building, keep)))
            await tour.ask("build_structure", {"placements": [{"name": building, **site}]})
    for number in range(rounds):
        await looking(tour)
        await governing(tour, number)
        await building_up(tour, keep)
        await moving(tour, keep)
        await tour.notes()
    await tour.time("reset_game")


async def looking(tour):
    await tour.time("wait_and_observe", {"seconds": 30})
    for tool in "observe", "flat_view", "status", "get_inventory", "map_overview":
        await tour.time(tool)
    await tour.time("building_info", {"name": "Bakery"})
    await tour.time("notification_history")
    await tour.time("turn", {"calls": [{"name": "status"}, {"name": "observe"}]})


async def governing(tour, number):
    await tour.time("set_tax", {"level": 4 + number % 2})
    await tour.time("set_rations", {"rations": ("half", "full")[number % 2]})
    await tour.ask("market_trade", trade("buy", "bread", lots=1))
    # From a large stock, the game sells no fewer than four lots at a time.
    await tour.time("market_trade", *(trade("sell", "bread", lots) for lots in (1, 4)))


async def buy_wood(tour):
    """In one turn with the sales that make room for it, as a late town soon fills its stores."""
    status = (await tour.ask("status"))[1]
    if status["goods"]["wood_planks"] >= WOOD_FOR_A_ROUND:
        return
    stored = sorted(status["storage"]["stockpile"]["goods"], key=status["goods"].get, reverse=True)
    sales = [trade("sell", good, lots=20) for good in stored if good != "wood_planks"]
    trades = *sales[:4], *sales[:2], trade("buy", "wood_planks", lots=WOOD_FOR_A_ROUND // 5)
    await tour.ask("turn", {"calls": [{"name": "market_trade", "arguments": t} for t in trades]})


def trade(action, good, lots):
    return {"action": action, "good": good, "lots": lots}


async def building_up(tour, keep):
    name = "Fletchers' Workshop"
    await buy_wood(tour)
    site = first_site(await tour.time("find_sites", *searches(name, keep)))
    await tour.time("build_structure", {"placements": [{"name": name, **site}]})
    await tour.time("inspect_building", site)
    await tour.time("set_workshop", {**site, "product": "crossbows"})
    await tour.time("demolish_building", site)
    await tour.time("place_near", *({"building": "Shrine", "anchor": one} for one in ANCHORS))
    await tour.time("expand_storage", *({"kind": k} for k in ("stockpile", "armory", "granary")))


async def moving(tour, keep):
    await tour.time("go_to_tile", {"tile_x": keep["x"] + 12, "tile_y": keep["y"] - 12})
    await tour.time("save_view", {"name": "there"})
    await tour.time("center_on", {"target": "keep"})
    await tour.time("navigate_minimap", {"x": 0.3, "y": 0.6})
    await tour.time("go_to_view", {"name": "there"})
    await tour.time("game_action", {"type": "click", "x": 640, "y": 300, "button": 3})


def searches(building, keep):
    """Round the keep, and then further out."""
    for across, down in itertools.product((0, SEARCH_STEP, -SEARCH_STEP), repeat=2):
        x, y = max(1, keep["x"] + across), max(1, keep["y"] + down)
        yield {"building": building, "tile_x": x, "tile_y": y}


def first_site(found):
    assert found, "the town has no room left"
    site = next(iter(found["sites"].values()))[0]
    return {"tile_x": site["tile_x"], "tile_y": site["tile_y"]}


async def tour_emulated(tour, rounds):
    await tour.saves()
    for _ in range(rounds):
        await tour.time("look")
        await tour.time("press", {"key": "left"})
        await tour.time("press_sequence", {"keys": ["left", "right", "up"]})
        await tour.time("move", {"direction": "down", "steps": 3})
        await tour.time("wait", {"ms": 1000})
        await tour.time("turn", {"calls": [{"name": "wait"}, {"name": "look"}]})
        await tour.notes()
    await tour.time("reset_game")
