import json
import shutil

import attrs
import pytest

from arena.analysis.dossier import dossier
from arena.site.sources import source_at
from arena.site.stories import read_story
from tests.support import toy_games
from tests.support.commands import invoke, settings
from tests.support.provider import Answer, Fault, Provider, serving

READING = "## Summary\nIt pressed, in /home/ada."


def brain(request):
    return Answer(READING) if "# Turn by turn" in request.last_text else toy_games.brain(request)


@pytest.fixture
def provider():
    return Provider(brain)


@pytest.fixture
def play(provider, tmp_path, monkeypatch):
    toy_games.install(tmp_path, monkeypatch)
    with serving(provider) as server:

        def play(name, **changes):
            config = toy_games.write_config(tmp_path, model=toy_games.model(server, name))
            done = invoke(
                "episode", config, "--out", tmp_path / "runs", "--json", *settings(**changes)
            )
            provider.requests.clear()
            return tmp_path / done.json["run_dir"]

        yield play


def files(run):
    return {path.name: path.read_bytes() for path in run.iterdir() if path.is_file()}


def test_a_new_conversation_reads_the_record_and_the_other_games_on_its_map(play, provider):
    play("press-2"), play("press-3", game__map="hills")
    run = play("press-1")
    before = files(run)
    done = invoke("analyse", run, "--json")
    (request,) = provider.requests
    assert not request.replies and not request.body.get("tools")
    assert "Turn 3" in request.last_text and "press-2 on plain" in request.last_text
    assert "press-3" not in request.last_text
    after = files(run)
    text, about = after.pop("analysis.md").decode(), json.loads(after.pop("analysis.json"))
    assert "reading of a model, `press-1`" in text and "It pressed, in <home>" in text
    assert about["cost_usd"] == done.json["cost_usd"] == pytest.approx(toy_games.REPLY_USD)
    assert after == before


def test_nothing_is_paid_for_twice_or_past_the_cap(play, provider):
    play("press-1")
    runs = play("press-1").parent
    assert invoke("analyse", runs, *settings(run__max_cost_usd=0.05)).returncode == 3
    assert len(provider.requests) == 1
    for options, requests in (((), 2), ((), 2), (("--again",), 4)):
        assert invoke("analyse", runs, *options).returncode == 0
        assert len(provider.requests) == requests


def test_a_request_that_fails_without_usage_counts_against_the_cap(play, provider):
    run = play("press-1")
    provider.faults = lambda *_: Fault("broken")
    done = invoke("analyse", run, "--json", *settings(run__max_cost_usd=0.001))
    assert (done.returncode, len(provider.requests)) == (3, 1)
    assert done.json["estimated_cost_usd"] > 0.001
    assert "cost cap" in done.json["reason"]


def test_a_strangers_run_does_not_choose_where_a_key_goes(play, provider, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "a-key-of-the-users-own")
    run = play("press-1", model__api_key_env="MY_KEY")
    shutil.copy(tmp_path / "config.toml", tmp_path / "mine.toml")
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path / "another machine"))
    for options in ([], settings(model__id="other"), settings(model__api_key_env="MY_KEY")):
        done = invoke("analyse", run, *options)
        assert (done.returncode, provider.requests) == (2, [])
        assert "--set model.base_url=" in done.stderr
    assert invoke("analyse", run, "--config", tmp_path / "mine.toml").returncode == 0
    assert "a-key-of-the-users-own" not in str(provider.requests[0].headers)


def test_half_of_a_character_in_a_models_call_does_not_keep_its_game_from_being_read(play):
    journal = play("press-1") / "events.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"args":{}', rb'"args":{"a":"\ud83c"}'))
    assert invoke("analyse", journal.parent).returncode == 0


def test_a_script_is_no_analyst(play, tmp_path):
    (tmp_path / "script.toml").write_text('model.id = "idle"', encoding="utf-8")
    done = invoke("analyse", play("press-1"), "--config", tmp_path / "script.toml")
    assert done.returncode == 2 and "--config" in done.stderr


def test_a_refusal_leaves_no_analysis(play, tmp_path):
    run = play("press-1")
    with serving(Provider(brain, faults=lambda *_: Fault(status=401))) as server:
        done = invoke("analyse", run, *settings(model__base_url=server.base_url()))
    assert done.returncode == 3 and not (run / "analysis.md").exists()


@pytest.mark.parametrize("room", [8000, 240_000])
def test_a_long_game_is_told_within_the_context_budget(play, room):
    story = read_story(source_at(play("press-1")))
    turns = [attrs.evolve(story.turns[1], number=n, thinking="x" * 9000) for n in range(1, 251)]
    told = dossier(attrs.evolve(story, turns=turns), [], room)
    assert len(told) < room + 1000
    assert ("Turn 250" in told and "Turn 249" in told) == (room > 8000)
