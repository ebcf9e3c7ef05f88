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
        CLEAN.replace("[game]", '[game]\nkind = "ｔｏｗｎ"'),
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


def test_a_list_is_understood_when_the_shell_has_taken_its_quotes(tmp_path):
    config = read(tmp_path, CLEAN, "sweep.maps=[oasis, desert]", "model.providers=[deepinfra/fp8]")
    assert (config.sweep.maps, config.model.providers) == (("oasis", "desert"), ("deepinfra/fp8",))


def test_a_sweeps_models_begin_as_the_one_model_and_the_next_number_adds_one(tmp_path):
    changes = ("sweep.models.0.max_tokens=99", "Sweep.Models.1.id=random", "model.id=reference")
    config = read(tmp_path, CLEAN, *changes)

    assert [(model.id, model.max_tokens) for model in config.sweep.models] == [
        ("reference", 99),
        ("random", config.model.max_tokens),
    ]
    assert config.model.max_tokens != 99


def test_a_path_in_set_is_looked_for_beside_the_config_and_then_here(tmp_path, monkeypatch):
    here = tmp_path / "here"
    for folder in (tmp_path / "in both", here / "in both", here / "only here"):
        folder.mkdir(parents=True)
    monkeypatch.chdir(here)

    def found(name):
        return read(tmp_path, CLEAN, f"game.reference={name}").game.reference

    assert (found("in both"), found("only here")) == (tmp_path / "in both", here / "only here")
    assert found("nowhere") == here / "nowhere"
    in_the_file = read(tmp_path, "game.reference = 'only here'")
    assert in_the_file.game.reference == tmp_path / "only here"


def test_the_shipped_config_suits_the_retail_game_too():
    assert read_config(CONFIG, ["game.kind=crusader"]).game.map == "oasis"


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
        ("[model]\nid = idle", '"straight quotes"'),
        (CLEAN + "[model]\nid = 'random'", "comes only once"),
        (CLEAN + "id = 'random'\n", "comes only once"),
        ("game = 3", "game must be a table"),
        ("[game]\nmap = 'oasis'\nMAP = 'desert'", "given twice"),
        ("map = 'desert'", "belongs under [game]"),
        ("[run]\nmax_tokens = 3", "belongs under [model]"),
        ("[run]\nseeds = [1]", "belongs under [sweep]"),
        ("[sweep]\nmap = 'desert'", 'belongs under [game]. Or did you mean "maps"?'),
        ("[sweep.models]\nid = 'idle'", "double brackets"),
        ('[game]\nreference = "D:\\runs\\new"', "single quotes"),
        ("[game]\nkind = 'crusader'\nseed = 0", '(game.kind is "crusader".)'),
    ],
    ids=lambda value: str(value)[:20],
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
        ("sweep.models.2.id=idle", "or sweep.models.1.KEY to add one"),
        ("sweep.models.id=idle", "Write sweep.models.0.KEY"),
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


@pytest.mark.parametrize(
    "line",
    [
        "api_key = sk-0123456789",
        "model.api_key = sk-0123456789",
        "export OPENAI_API_KEY=sk-0123456789",
        "token = sk-0123456789abcdefghij",
        "sk-0123456789abcdefghij",
    ],
)
def test_a_key_on_a_broken_line_is_not_shown(tmp_path, line):
    with pytest.raises(BadInput, match="line 2") as refusal:
        read(tmp_path, f"[model]\n{line}\n")
    assert "sk-0123456789" not in str(refusal.value)


def test_a_missing_file_and_an_unusable_folder_are_refused(tmp_path):
    done = invoke("episode", tmp_path / "absent.toml")
    assert (done.returncode, "absent.toml. `arena init` writes" in done.stderr) == (2, True)
    (tmp_path / "file").touch()
    done = invoke("episode", CONFIG, "--out", tmp_path / "file")
    assert (done.returncode, "Cannot make a run's folder" in done.stderr) == (2, True)
