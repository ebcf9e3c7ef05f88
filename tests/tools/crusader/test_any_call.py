"""Whatever a model sends, it gets a result or an error that it can act on, and the game goes on."""

import random

import attrs
import pytest

from tests.support.big_town import laid_out
from tests.support.calls import SCHEMAS, any_call, fitting
from tests.support.castle import castle
from tools.content import Text
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import ARMORY
from tools.crusader.facts.layout import Tray
from tools.inputs import Button, Key, Move

LONGEST_ERROR = 1000  # characters; the model pays for them


@pytest.mark.parametrize("where", ["oasis", "desert", "a large town"])
async def test_any_arguments_for_any_tool_in_any_order_get_an_answer(where):
    chance, worked = random.Random(where), set()
    large = where == "a large town"
    async with castle("sinkhole" if large else where, economy=large and laid_out()) as town:
        for _ in range(100):
            calls = [any_call(chance, town.reading) for _ in range(chance.randint(1, 6))]
            played = await town.turn(*calls)
            for result in played.results:
                text = "".join(part.text for part in result.content if isinstance(part, Text))
                assert text.encode()
                if result.is_error:
                    assert len(text) < LONGEST_ERROR
                else:
                    worked.add(result.tool_name)
            assert town.actions <= 8
    assert len(worked) >= len(SCHEMAS) - 3  # so the calls did get past the parser


@pytest.mark.parametrize("tile", [(1, 1), (799, 799), (1, 799), (400, 1)])
async def test_a_tile_far_off_the_map_builds_and_demolishes_nothing(tile):
    target = {"tile_x": tile[0], "tile_y": tile[1]}
    async with castle("oasis") as town:
        before = len(town.reading.structures)
        played = await town.turn(
            ("find_sites", {"building": "Cathedral", **target}),
            ("build_structure", {"placements": [{"name": "Hovel", **target}]}),
            ("demolish_building", target),
            ("go_to_tile", target),
        )
        assert not any(result.is_error for result in played.results)
        assert len(town.reading.structures) == before


@pytest.mark.parametrize("seed", range(8))
async def test_random_calls_crash_nothing_and_never_get_past_the_guard(seed):
    chance, loses_clicks = random.Random(seed), seed % 2
    schemas = SCHEMAS + [schema for schema in SCHEMAS if schema.name == "game_action"] * 12
    async with castle(lag_ms=chance.choice([0, 0, 400, 1400])) as town:
        device, screen = town.device, town.screen

        def inspect(event):
            match event:
                case Move(x, y):
                    assert 0 < x < layout.WIDTH - 1 and 0 < y < layout.HEIGHT - 1
                case Key(name, True):
                    assert name not in {*"qebnilct=-", "escape"}
                case Button(1, True):
                    x, y = pointer = screen.pointer
                    assert not (1524 < x < 1580 and y > 850) or abs(y - layout.DEMOLISH[1]) < 20
                    for_war = screen.tray is Tray.CASTLE and not screen.selected
                    if for_war and not loses_clicks and layout.inside(layout.TRAY_BOX, pointer):
                        assert layout.inside(ARMORY.button.box, pointer)
            return (
                loses_clicks and isinstance(event, Button) and event.down and chance.random() < 0.1
            )

        device.loses = inspect
        for _ in range(35):
            missing = chance.choice(
                [{}] * 9 + [{"camera": None}, {"pointer_tile": None}, {"structures": ()}]
            )
            device.spoil = lambda reading, missing=missing: attrs.evolve(reading, **missing)
            device.mapless = chance.random() < 0.1
            calls = [
                (s.name, fitting(s, chance, town.reading)) for s in chance.choices(schemas, k=4)
            ]
            on_bar = {"x": chance.randint(540, 1050), "y": chance.randint(570, 710)}
            await town.turn(("observe", {}), ("game_action", {"type": "click", **on_bar}), *calls)
            assert (screen.paused, screen.speed, screen.keys_down) == (False, 40, [])


async def test_the_same_calls_send_the_same_inputs_with_or_without_pictures():
    games = []
    for draw in (False, True):
        chance = random.Random(1)
        async with castle(draw=draw) as town:
            for schema in SCHEMAS:
                await town.turn((schema.name, fitting(schema, chance, town.reading)))
            games.append((town.device.sent, town.game.state_hash()))
    assert games[0] == games[1]
