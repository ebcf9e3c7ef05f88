import json
import random

import attrs
import jsonschema
import pytest

from arena.castle import RULES
from scorer.goods import Good
from tests.support.castle import castle
from tests.support.tool_docs import PAGE, updated
from tools.crusader import kit
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import ARMORY, MENU
from tools.crusader.facts.layout import Tray
from tools.crusader.facts.maps import MAPS
from tools.declaration import declare
from tools.inputs import Button, Key, Move

SCHEMAS = [declare(tool) for tool in kit.TOOLS]
REFERENCE = kit.Comparison(
    who="a script",
    net_worth=19_000,
    population=200,
    popularity=99,
    seconds=2000,
    town="57 bakeries",
    idle_net_worth=1220,
)


def invent(schema, name, chance):
    """A value that fits a schema, with tiles and pixels mostly where something is."""
    if "enum" in schema:
        return chance.choice(schema["enum"])
    match schema["type"]:
        case "object":
            skipped = chance.choice([("x", "y"), ("tile_x", "tile_y"), ()])
            return {
                key: invent(field, key, chance)
                for key, field in schema["properties"].items()
                if key in schema["required"] or (key not in skipped and chance.random() < 0.9)
            }
        case "array":
            return [invent(schema["items"], name, chance) for _ in range(chance.randint(1, 3))]
        case "boolean":
            return chance.random() < 0.3
        case "string":
            return chance.choice([*"abcehmpquz19=", "Escape", "ArrowUp", "mill", " "])
    low, high = schema["minimum"], min(schema.get("maximum", 9), 30 if name == "seconds" else 1300)
    if name.startswith("tile") and chance.random() < 0.9:
        low, high = 25, 75
    elif name in ("x", "y") and high > 1000 and chance.random() < 0.7:
        low, high = (530, 1050) if name == "x" else (480, 720)
    return chance.randint(low, high)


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
                (s.name, invent(s.parameters, "", chance)) for s in chance.choices(schemas, k=4)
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
                await town.turn((schema.name, invent(schema.parameters, "", chance)))
            games.append((town.device.sent, town.game.state_hash()))
    assert games[0] == games[1]


def test_there_are_27_tools_with_flat_valid_schemas():
    assert len({schema.name for schema in SCHEMAS}) == 27
    for schema in SCHEMAS:
        jsonschema.Draft202012Validator.check_schema(schema.parameters)
        assert schema.description
        assert "anyOf" not in json.dumps(schema.parameters)


@pytest.mark.parametrize("facts", MAPS.values(), ids=MAPS)
def test_the_briefing_names_every_building_and_good_and_fits_its_budget(facts):
    prompt = kit.system_prompt(facts, 1234, RULES)
    assert all(name in prompt for name in (*(kind.name for kind in MENU), *Good, facts.title))
    assert "1,234 game seconds" in prompt
    assert all(kind.name in kit.text_guide() for kind in MENU)
    everything = prompt + kit.text_guide() + json.dumps([attrs.asdict(s) for s in SCHEMAS])
    assert len(everything) / 2.5 < 13_000  # tokens, at a pessimistic 2.5 bytes each


def test_the_manual_page_is_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == updated(page), "Run: python -m tests.support.tool_docs"


async def test_the_record_is_plain_json_and_adds_up():
    async with castle(gold=50, goods={Good.WOOD: 10, Good.IRON: 2}) as town:
        figures, report = kit.figures(town.reading), kit.report(town.reading)
    assert json.loads(json.dumps([figures, report])) == [figures, report]
    assert figures["net_worth"] == report["net_worth"] == 50 + 10 + 46
    assert list(report["goods"]) == ["iron", "wood_planks"]
    assert set(kit.HEADLINE) <= set(figures)


@pytest.mark.parametrize(("seconds", "flagged"), [(1970, False), (1950, True)])
async def test_the_interview_compares_and_flags_unequal_budgets(seconds, flagged):
    async with castle() as town:
        (_, result), (_, play), *rest = kit.interview_questions(town.reading, seconds, REFERENCE)
        assert len(kit.interview_questions(town.reading, seconds, None)) == 2 + len(rest) == 4
    assert all(words in result for words in ("a script reached 19,000", "1,220"))
    assert "57 bakeries" in play
    assert ("not directly comparable" in result) is flagged
