from arena import plugins
from arena.config import config_from, overridden
from arena.sweep.hosts import refusal
from arena.sweep.messages import Job
from arena.sweep.plan import cells_of, overruled
from arena.versions import fingerprint


def test_models_take_turns_on_a_few_layouts_at_a_time():
    table = {"models": [{"id": "idle"}, {"id": "random"}], "seeds": [1, 2, 3], "workers": 2}
    order = [(c.config.model.id, c.seed) for c in cells_of(config_from({"sweep": table}))]

    assert order == [
        ("idle", 1),
        ("idle", 2),
        ("random", 1),
        ("random", 2),
        ("idle", 3),
        ("random", 3),
    ]


def test_repeats_and_namesakes_get_folders_of_their_own():
    models = [{"id": "../M"}, {"id": "../M", "reasoning": "high"}]
    cells = cells_of(config_from({"sweep": {"models": models, "maps": ["oasis", "Oasis"]}}))

    assert [cell.name for cell in cells] == [
        f"{index}-m-oasis-seed-0{repeat}" for index in (0, 1) for repeat in ("", "-game-2")
    ]


def test_the_sweeps_cap_needs_prices_even_if_a_run_has_no_cap():
    def refused(cap):
        model = {"api": "openai-chat", "id": "m", "base_url": "https://models.example/v1"}
        tables = {"model": model, "run": {"max_cost_usd": "inf"}, "sweep": {"max_cost_usd": cap}}
        (cell,) = cells_of(config_from(tables))
        version = {"fingerprint": fingerprint(cell.config.plugin.package)}
        return refusal(Job(tables=cell.config.tables(), version=version))

    assert "prices" in refused(200)
    assert refused("inf") is None


def test_a_host_with_other_rules_refuses():
    tables = config_from({"model": {"id": "idle"}}).tables()
    assert "other rules" in refusal(Job(tables=tables, version={"fingerprint": "0" * 64}))


def test_the_retail_game_takes_a_whole_machine():
    assert config_from({"game": {"kind": "crusader"}}).plugin.exclusive
    assert not config_from({}).plugin.exclusive


def test_a_change_to_the_model_that_a_sweep_begins_from_gets_no_warning():
    changes = ["model.id=idle", "sweep.models.1.id=random"]
    assert not list(overruled(config_from(overridden({}, changes)), changes))


def test_planning_does_not_search_the_installed_packages_for_each_episode(monkeypatch):
    config = config_from({"sweep": {"seeds": list(range(1000))}})
    monkeypatch.delattr(plugins, "entry_points")

    assert [cell.seed for cell in cells_of(config)] == list(range(1000))
