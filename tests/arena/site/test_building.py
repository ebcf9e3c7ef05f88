import json
import shutil
from pathlib import Path

import pytest

from arena.runs.parallel import RUNS_FOR_A_PROCESS
from arena.site.building import build_site
from tests.support import original_dataset, toy_games
from tests.support.commands import invoke
from tests.support.provider import Provider, serving
from tests.support.publishing import as_version, edited, play, publish


def build(out, *folders):
    return build_site(folders, out, "Leaderboard", lambda done, of: None)


def page(out, card):
    return (out / "games" / card.page / "index.html").read_text(encoding="utf-8")


def all_text(out):
    return "".join(path.read_text(encoding="utf-8") for path in out.rglob("*.html"))


def another(run, folder, id):
    return edited(run, folder / str(len(list(folder.glob("*")))), lambda one: one.update(id=id))


def rewrite(run, old, new):
    journal = run / "events.jsonl"
    assert old.encode() in journal.read_bytes()
    journal.write_bytes(journal.read_bytes().replace(old.encode(), new.encode()))


def test_one_short_trial_gives_a_board_by_net_worth(filmed, tmp_path):
    (board,) = build(tmp_path / "site", as_version(filmed, tmp_path, None)).boards
    worth = json.loads((filmed / "episode.json").read_bytes())["net_worth"]
    assert board.terms.measure == "net worth after 40 game seconds"
    assert [(row.rank, row.overall.mean) for row in board.rows] == [(None, worth)]


def test_an_emulated_game_is_measured_by_its_milestones(filmed, tmp_path):
    run = shutil.copytree(filmed, tmp_path / "run")
    rewrite(run, '"net_worth"', '"milestones"')
    (board,) = build(tmp_path / "site", run).boards
    assert board.terms.measure == "milestones after 40 game seconds"
    assert board.rows[0].overall.mean > 0


@pytest.mark.parametrize(("budget_ticks", "counts"), [(1212, True), (1213, False)])
def test_a_failure_counts_in_full_from_99_percent(filmed, tmp_path, budget_ticks, counts):
    run = edited(filmed, tmp_path, lambda started: started.update(budgetTicks=budget_ticks))
    rewrite(run, '"cause":"game_time"', '"cause":"cut_off"')
    (card,) = build(tmp_path / "site", run).cards
    assert (card.value is not None, card.failed) == (counts, not counts)


def test_a_damaged_run_is_named_and_the_rest_is_built(filmed, tmp_path):
    runs = tmp_path / "runs"
    torn, odd, dear, linked, _ = (another(filmed, runs, name) for name in "abcde")
    rewrite(torn, '"turn_end"', '"turn_end')
    rewrite(odd, '"ticksPerSecond": 30', '"ticksPerSecond": 0')
    rewrite(dear, '"dollars":null', '"dollars":NaN')
    (linked / "analysis.md").symlink_to(filmed / "results.md")
    done = invoke("site", runs, "--out", tmp_path / "site", "--json")
    assert (done.returncode, done.json["games"]) == (0, 1)
    assert all(f"Skipped {run}" in done.stderr for run in (torn, odd, dear, linked))
    assert len(list((tmp_path / "site" / "games").iterdir())) == 1


def test_half_of_a_character_in_one_name_does_not_cost_the_whole_site(filmed, tmp_path):
    run = edited(filmed, tmp_path, lambda first: first["config"]["model"].update(id="a\ud83c"))
    assert [card.player for card in build(tmp_path / "site", run).cards] == ["a?"]


def test_a_second_build_makes_only_what_changed(filmed, tmp_path):
    runs, out = tmp_path / "runs", tmp_path / "site"
    first, second = another(filmed, runs, "a"), another(filmed, runs, "b")
    before = build(out, runs)
    again = build(out, runs)
    assert (before.made, again.made, again.cards) == (2, 0, before.cards)
    (first / "analysis.md").write_text("A late reading.", encoding="utf-8")
    shutil.rmtree(second)
    after = build(out, runs)
    assert after.made == 1
    assert "A late reading." in page(out, after.cards[0])
    assert len(list((out / "games").iterdir())) == 1


def test_nothing_private_reaches_the_site(filmed, tmp_path, monkeypatch):
    run, out, secret = another(filmed, tmp_path, "a"), tmp_path / "site", "plain-words-as-a-key"
    details = [secret, "sk-" + "A1" * 12, "/home/ada", "ada@example.org", "192.0.2.7"]
    rewrite(run, "document.title", " ".join(details))
    rewrite(run, "Lab/Model_1.5", "/home/ada/model.gguf")
    (run / "analysis.md").write_text(" ".join(details), encoding="utf-8")
    build(out, run)
    assert secret in all_text(out) and list(out.rglob("video.mp4"))
    monkeypatch.setenv("LAB_API_KEY", secret)  # now it is known, so the page is made again
    build(out, run)
    assert [detail for detail in (*details, str(tmp_path)) if detail in all_text(out)] == []
    assert not list(out.rglob("video.mp4"))


def test_an_id_is_never_a_path(filmed, tmp_path):
    out = tmp_path / "deep" / "site"
    (card,) = build(out, another(filmed, tmp_path / "runs", "../../../taken")).cards
    assert page(out, card)
    assert not list(tmp_path.rglob("taken*"))


def test_somebody_elses_folder_is_left_alone(filmed, tmp_path):
    (tmp_path / "games").mkdir()
    done = invoke("site", filmed, "--out", tmp_path)
    assert (done.returncode, [path.name for path in tmp_path.iterdir()]) == (2, ["games"])


def test_a_bundle_is_the_same_game_as_its_run_and_ranked_only_if_listed(filmed, tmp_path):
    run, dataset, out = (
        as_version(filmed, tmp_path, "arena-1.2.0"),
        tmp_path / "data",
        tmp_path / "site",
    )
    assert publish(run, dataset)[0] == 0
    built = build(out, dataset, run)
    assert [row.rank for row in built.boards[0].rows] == [1]
    assert len(built.cards) == 1 and ".webp" in page(out, built.cards[0])
    (dataset / "evaluation.json").write_text('{"series": []}', encoding="utf-8")
    assert build(out, dataset).boards == []
    assert "not listed in evaluation.json" in (out / "index.html").read_text(encoding="utf-8")


def test_a_series_and_a_sweep_are_ranked_as_compare_has_them(tmp_path, monkeypatch):
    toy_games.install(tmp_path, monkeypatch)
    with serving(Provider(toy_games.brain)) as server:
        models = [toy_games.model(server, name) for name in ("press-1", "press-2", "mute")]
        tables = {
            "sweep": {"models": models, "seeds": [0, 1], "workers": 1},
            "series": {"episodes": 2},
        }
        settings = toy_games.write_config(tmp_path, model=models[0], **tables).read_text("utf-8")
        folders = [play(tmp_path, settings, command) for command in ("sweep", "series")]
    built = build(tmp_path / "site", *folders)
    (compared,) = invoke("compare", *folders, "--json").json["comparisons"]
    expected = {one["player"]: (one["mean"], one["model_failures"]) for one in compared["players"]}
    (board,) = built.boards
    assert {r.player: (r.overall and r.overall.mean, r.failures) for r in board.rows} == expected
    assert len(expected) == 4
    episode = next(card for card in built.cards if card.episode == 1)
    assert "Episode 2, attempt 1" in page(tmp_path / "site", episode)
    assert "~$0.40" in (tmp_path / "site" / "index.html").read_text(encoding="utf-8")


def test_the_original_dataset_is_scored_here_and_kept_apart(filmed, tmp_path):
    dataset, out, add = tmp_path / "download", tmp_path / "site", original_dataset.add_run
    add(dataset, "old-patch", version="1.5.0", final=(19_000, 200, 100))
    add(dataset, "oasis")
    add(dataset, "unlisted", final=(0, 4, 0), listed=False)
    desert = {"map": "Large Barren Desert", "version": "1.6.2"}
    add(dataset, "nearly-all", final=(6342, 4, 0), used=0.991, **desert)
    add(dataset, "too-short", used=0.98, **desert)
    add(dataset, "early", map="Oasis by the Sea-1", version="1.1.0")
    built = build(out, dataset, filmed)
    ours, rounds, *_, early = built.boards
    assert (ours.original, rounds.original) == (False, True)
    (row,) = rounds.rows
    assert [one.mean for one in row.maps] == pytest.approx([19.199, 51.246], abs=1e-3)
    assert (row.rank, row.failures, row.list_prices) == (1, 1, True)
    assert early.terms.measure == "net worth after 1,500 game seconds"
    text = page(out, row.games[0])
    assert "<video" not in text and text.count("Wood comes first.") == 2
    for picture in map(original_dataset.picture, ("red", "blue")):
        assert picture.path in text
        assert (out / "games" / row.games[0].page / picture.path).read_bytes() == picture.data


def test_a_picture_outside_its_run_is_not_taken(tmp_path):
    run = original_dataset.add_run(tmp_path / "download", "a", image_path="../private.jpg")
    (run.parent / "private.jpg").write_bytes(b"private")
    assert build(tmp_path / "site", run).cards
    assert not list((tmp_path / "site").rglob("private*"))
    assert "private.jpg" not in all_text(tmp_path / "site")


def test_many_runs_are_shared_among_processes_that_import_nothing_from_them(tmp_path, monkeypatch):
    for number in range(2 * RUNS_FOR_A_PROCESS):
        original_dataset.add_run(tmp_path / "download", str(number))
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.chdir(tmp_path / "download")
    Path("multiprocessing.py").write_text("open('ran', 'w')", encoding="utf-8")
    built = build(tmp_path / "site", Path())
    assert (len(built.cards), built.skipped) == (2 * RUNS_FOR_A_PROCESS, {})
    assert not Path("ran").exists()
