"""Whole Town episodes, played through each wire format against the strict stand-in provider."""

import json

import attrs
import pytest

from actors.endings import Cause
from actors.model.events import Compaction, RequestFailed
from arena.games.town.plugin import TownSettings, town_game
from tests.support.commands import arena
from tests.support.episodes import play
from tests.support.provider import (
    APIS,
    PASSING_FAULTS,
    Fault,
    Provider,
    ScriptBrain,
    endpoint,
    one_in,
    serving,
)

KEY = "sk-test-4f9a1c7e2b8d6035"
SECONDS = 120
BUDGET = 48_000  # tokens: small enough to bring a compaction into so short a game
GAME = town_game(TownSettings(seconds=SECONDS))
every_api = pytest.mark.parametrize("api", APIS)


def reference():
    return ScriptBrain(GAME.scripts["reference"]())


def episode(folder, api, provider):
    """`arena episode` in a process of its own. Gives the process, and what it printed as JSON."""
    with serving(provider) as server:
        config = folder / "config.toml"
        config.write_text(
            f"""
            game = {{ seconds = {SECONDS} }}
            run = {{ video = false }}
            [model]
            api = "{api}"
            id = "test-model"
            base_url = "{server.base_url(api)}"
            api_key_env = "TEST_KEY"
            context_budget = {BUDGET}
            prices = {{ input = 1, output = 4 }}
            """,
            encoding="utf-8",
        )
        done = arena("episode", config, "--json", "--out", folder / "runs", TEST_KEY=KEY)
    assert KEY not in done.stdout + done.stderr
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert len(files) > 3
    assert not [path for path in files if KEY.encode() in path.read_bytes()]
    return done, json.loads(done.stdout)


@every_api
def test_each_format_plays_an_episode_with_a_compaction_and_an_interview(tmp_path, api):
    brain = reference()

    def indiscreet(request):
        answer = brain(request)
        return attrs.evolve(answer, text=f"{answer.text} {KEY}") if "## " in answer.text else answer

    provider = Provider(indiscreet, key=KEY)
    done, result = episode(tmp_path, api, provider)
    assert (done.returncode, result["outcome"], result["ticks"]) == (0, "valid", SECONDS * 30)
    assert not provider.refusals
    assert result["compactions"] >= 1
    assert result["population"] > 4
    *played, _ = provider.requests
    assert result["tokens"] == sum(request.tokens + 50 for request in played)
    assert result["cost_usd"] == pytest.approx(sum(r.tokens + 200 for r in played) / 1e6, abs=1e-6)
    (interview,) = tmp_path.glob("runs/*/interview.md")
    assert interview.read_text(encoding="utf-8").count("The stand-in's answer.") == 4


@pytest.mark.parametrize(
    ("api", "limits", "words"),
    [
        ("openai-chat", {"key": "another"}, "Incorrect API key provided: [redacted]"),
        ("anthropic", {"model": "another"}, "The model `test-model` does not exist."),
        ("openai-responses", {"tools": False}, "This model does not support tools."),
        ("openai-chat", {"vision": False}, "This model does not support image input."),
        ("openai-chat", {"window": 4096, "cuts_prompts": True}, "OLLAMA_CONTEXT_LENGTH"),
    ],
)
def test_an_endpoint_that_cannot_play_stops_at_once_with_no_score(tmp_path, api, limits, words):
    provider = Provider(reference(), **limits)
    done, result = episode(tmp_path, api, provider)
    assert (done.returncode, result["outcome"], result["score"]) == (3, "infrastructure", None)
    assert words in result["reason"]
    assert provider.count + len(provider.refusals) == 1


@every_api
async def test_a_fault_in_one_request_of_five_changes_nothing(autojump_clock, tmp_path, api):
    hashes = []
    for faults in None, one_in(5, (Fault("silence"), *PASSING_FAULTS)):
        folder = tmp_path / str(len(hashes))
        folder.mkdir()
        source = endpoint(api, context_budget=BUDGET)
        played = await play(GAME, Provider(reference(), faults), folder, source=source)
        assert played.ending.cause == Cause.GAME_TIME
        assert played.all(Compaction)
        assert len(played.all(RequestFailed)) == (played.provider.count // 5 if faults else 0)
        hashes.append(played.result.state_hash)
    assert hashes[0] == hashes[1] is not None
