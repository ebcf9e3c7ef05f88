"""The benchmarks leave out no command and no tool."""

import pytest

from arena.cli import program
from tests.benchmarks.__main__ import PARTS, summary
from tests.benchmarks.calls.clients import mcp_on_stdio
from tests.benchmarks.calls.tours import Tour, tour_castle, tour_emulated
from tests.benchmarks.commands.cases import CASES
from tests.support.retro import efp
from tests.support.serving import config_file


def test_every_command_is_timed():
    assert {case.command for case in CASES} == {"--help", *program.list_commands(None)}


@pytest.mark.parametrize(
    ("game", "visit"),
    [(dict, tour_castle), (lambda: {"kind": "retro", **efp()}, tour_emulated)],
    ids=["castle", "emulated"],
)
async def test_every_tool_is_timed_on_a_call_that_succeeds(tmp_path, game, visit):
    async with mcp_on_stdio(config_file(tmp_path, **game()), "--out", tmp_path) as client:
        tour, tools = Tour(client), await client.tools()
        await visit(tour, rounds=1)
        await tour.time("set_tax", {"level": 99})
    assert sorted(tour.seconds) == sorted(tools)
    assert [tool for tool, _ in tour.refusals] == ["set_tax"]


def test_every_part_says_what_it_measures():
    assert all(map(summary, PARTS))
