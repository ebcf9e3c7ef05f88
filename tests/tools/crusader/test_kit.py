import json

import attrs
import jsonschema
import pytest

from arena.castle import RULES
from scorer.goods import Good
from tests.support.calls import SCHEMAS
from tests.support.castle import castle
from tests.support.tool_docs import PAGE, updated
from tools.crusader import kit
from tools.crusader.facts.catalogue import MENU
from tools.crusader.facts.maps import MAPS

REFERENCE = kit.Comparison(
    who="a script",
    net_worth=19_000,
    population=200,
    popularity=99,
    seconds=2000,
    town="57 bakeries",
    idle_net_worth=1220,
)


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
