import math

import pytest

from actors.endings import BadInput
from arena.config import config_from, read_config
from tests.support.commands import CONFIG, invoke
from tests.support.programs import ROOT

CLEAN = '[game]\nmap = "desert"\nseed = 3\n\n[model]\nid = "idle"\n'


def read(tmp_path, data, *overrides):
    path = tmp_path / "my config é.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_config(path, overrides)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('"desert"', '" Desert "'),
        CLEAN.replace("[game]", "[Game]").replace("seed", "SEED"),
        CLEAN.replace("3", "3.0") + "# 注釈\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, CLEAN)


def test_set_takes_a_toml_value_or_else_a_string(tmp_path):
    config = read(
        tmp_path,
        CLEAN.replace("[game]", "[Game]"),
        "game.map=sinkhole",
        "run.video=False",
        "run.max_cost_usd = inf",
        "model.id=qwen2.5vl:7b",
        "model.prices={input=1, output=2}",
        "model.prices.output=4",
    )
    assert (config.game.map, config.game.seed, config.run.video) == ("sinkhole", 3, False)
    assert (config.run.max_cost_usd, config.model.id) == (math.inf, "qwen2.5vl:7b")
    assert (config.model.prices.input, config.model.prices.output) == (1, 4)
    assert config_from(config.tables()) == config


@pytest.mark.parametrize("path", [CONFIG, *ROOT.glob("examples/*.toml")], ids=lambda p: p.name)
def test_every_shipped_config_reads(path):
    assert read_config(path).model.id


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("[game]\nmap = “desert”", "line 2"),
        ('[game]\ncore = "C:\\Users\\me"', "single quotes"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 1_000_001, "over 1 MB"),
        ("game = 3", "game must be a table"),
        ("[game]\nmap = 'oasis'\nMAP = 'desert'", "given twice"),
        ("map = 'desert'", "belongs under [game]"),
        ("[run]\nmax_tokens = 3", "belongs under [model]"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, data, says):
    with pytest.raises(BadInput) as refusal:
        read(tmp_path, data)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("overrides", "says"),
    [
        ("game.mapp=desert", 'Unknown key "game.mapp". Did you mean "map"?'),
        ("game.knd=town", 'Did you mean "kind"?'),
        ("gmae.map=desert", 'Did you mean "game"?'),
        ("game.map=dessert", 'game.map cannot be "dessert". Did you mean "desert"?'),
        ("game.kind=twon", 'Did you mean "town"?'),
        ("game.seconds=0", "game.seconds must be at least 1"),
        ("game.seconds=100001", "game.seconds must be at most 100,000"),
        ("game.seconds=nan", "game.seconds must be a number"),
        ("game.seed=true", "game.seed must be a whole number"),
        ("run.video=yes", "run.video must be true or false"),
        ("model.id=refrence", 'Did you mean "reference"?'),
        ("model.id=gpt-5", "set model.api to"),
        ("model.api=openai", 'Did you mean "openai-chat"?'),
        ("model.api=anthropic", "ANTHROPIC_API_KEY is not set"),
        ("model.api=openai-chat model.base_url=https://llm.example/v1", "prices = {"),
        ("seconds=60", "--set takes table.key=value"),
        ("game.map.x=1", "map is not a table"),
    ],
)
def test_a_wrong_setting_gets_one_message_and_nothing_starts(
    tmp_path, monkeypatch, overrides, says
):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    options = [word for override in overrides.split() for word in ("--set", override)]
    done = invoke("episode", CONFIG, "--json", "--out", tmp_path / "runs", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
    assert not (tmp_path / "runs").exists()


def test_a_missing_file_and_an_unusable_folder_are_refused(tmp_path):
    done = invoke("episode", tmp_path / "absent.toml")
    assert (done.returncode, "absent.toml: No such file" in done.stderr) == (2, True)
    (tmp_path / "file").touch()
    done = invoke("episode", CONFIG, "--out", tmp_path / "file")
    assert (done.returncode, "Cannot make a run's folder" in done.stderr) == (2, True)
