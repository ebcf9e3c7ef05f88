import itertools

import attrs
import pytest

from actors.endings import Cause
from actors.model.messages import ToolResult
from arena.players import SCRIPTS
from tests.support.scripted_game import aim, calls, play
from tests.support.seat import seated, town
from tools.content import Text
from tools.fields import parse


async def ended(seat, script):
    assert (await play(seat, script)).cause is Cause.GAME_TIME
    return (await seat.device.read()).reading


class Overheard:
    """Keeps what a script was sent and what it answered."""

    def __init__(self, script):
        self.script, self.turns = script, []

    def play(self, news):
        self.turns.append((news, self.script.play(news)))
        return self.turns[-1][1]


class Unlucky:
    """Every fifth call is not run, and every seventh result is replaced by an error."""

    def __init__(self, script):
        self.script, self.calls, self.results = script, itertools.count(1), itertools.count(1)

    def play(self, news):
        failed = {"content": (Text("The game did not answer."),), "is_error": True}
        news = [
            attrs.evolve(said, **failed)
            if isinstance(said, ToolResult) and not next(self.results) % 7
            else said
            for said in news
        ]
        lost = "no_such_tool", {}
        return [call if next(self.calls) % 5 else lost for call in self.script.play(news)]


class Slow:
    """The game runs on for 15 seconds before each reply, as one that never pauses would."""

    def __init__(self, script):
        self.script = script

    def play(self, news):
        return [("wait_and_observe", {"seconds": 15, "screenshot": False}), *self.script.play(news)]


@pytest.mark.parametrize("name", SCRIPTS)
async def test_every_script_plays_out_a_very_short_game(name):
    async with seated(town(seconds=30)) as seat:
        assert (await ended(seat, SCRIPTS[name]())).tick == 900


@pytest.mark.parametrize("name", SCRIPTS)
async def test_a_script_is_a_function_of_its_messages(name):
    first = Overheard(SCRIPTS[name]())
    async with seated(town(map="sinkhole", seconds=200)) as seat:
        await ended(seat, first)
    second = SCRIPTS[name]()
    assert [second.play(news) for news, _ in first.turns] == [reply for _, reply in first.turns]


async def test_idle_only_waits():
    async with seated(town(seconds=700)) as seat:
        await ended(seat, SCRIPTS["idle"]())
        assert {tool for tool, _, _ in calls(seat)} == {"wait_and_observe"}


def test_random_makes_well_formed_calls_of_nearly_every_tool():
    tools, script = {tool.name: tool for tool in town().tools}, SCRIPTS["random"]()
    made = [call for _ in range(400) for call in script.play([])]
    for name, arguments in made:
        parse(tools[name], arguments)
    unused = tools.keys() - {name for name, _ in made}
    assert all(name.startswith(("notebook", "playbook", "update_plan")) for name in unused)


async def test_reference_builds_a_thriving_town_on_an_unpublished_layout():
    async with seated(town(map="oasis", seed=101, seconds=1000)) as seat:
        end = await ended(seat, SCRIPTS["reference"]())
        hits, placements = aim(seat)
        errors = [result["error"] for _, _, result in calls(seat) if "error" in result]
    assert end.net_worth > 5 * 1220
    assert end.population >= 70
    assert end.popularity >= 90
    assert hits >= 0.95 * placements > 50
    assert all("game ended" in error for error in errors)


@pytest.mark.parametrize("trouble", [Unlucky, Slow])
async def test_reference_still_grows_a_town_when_things_go_wrong(trouble):
    async with seated(town(map="desert", seconds=800)) as seat:
        end = await ended(seat, trouble(SCRIPTS["reference"]()))
    assert end.population >= 30
    assert end.popularity >= 90
    assert end.net_worth > 5192


async def test_reference_takes_over_a_town_that_random_has_run_down():
    async with seated(town(map="sinkhole", seconds=1600)) as seat:
        await play(seat, SCRIPTS["random"](), until_tick=600 * 30)
        before = (await seat.device.read()).reading
        end = await ended(seat, SCRIPTS["reference"]())
    assert end.net_worth > 2 * before.net_worth
    assert end.population >= 30
    assert end.popularity >= 90
