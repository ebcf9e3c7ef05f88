"""The reader, with the chart that we ship for 金庸群俠傳, on memory built to the game's layout."""

from pathlib import Path

import pytest

from arena.games.retro import profile
from scorer.milestones import Progress, figures, report
from tests.support.retro import jin_yong_memory

NEW_GAME = [(0, 3), (1, 3), (2, 3), (3, 3)]
BOOKS = [(item, 1) for item in range(144, 158)]


@pytest.fixture(scope="module")
def chart():
    return profile.load(Path("jy-crpg")).memory


def values_in(chart, *regions):
    views = {index << 20: memoryview(region) for index, region in enumerate(regions)}
    place = chart.locate(views)
    return chart.read(place and chart.window(views[place[0]], place[1]))


def played(chart, *memories):
    """Each memory lasts two frames."""
    progress = Progress()
    for tick, memory in enumerate(memory for memory in memories for _ in range(2)):
        progress = progress.after(chart, values_in(chart, memory), tick)
    return progress


def verdicts(chart, progress):
    return report(chart, progress)["milestones"]


@pytest.mark.parametrize("before", [800, 1201, 70_000])
def test_the_hero_is_found_wherever_he_is(chart, before):
    memory = jin_yong_memory(before=before, bag=NEW_GAME, level=3, experience=40_000)
    decoy = bytes(2000) + "程靈素".encode("big5") + bytes(2000)  # as in a line of dialogue
    assert values_in(chart, decoy, decoy + memory) == {
        "level": 3,
        "experience": 40_000,
        "hp": 37,
        "morality": 50,
        "fame": 3,
        "items": 12,
        "compass": 0,
        "books": 0,
    }


def test_a_new_game_has_reached_nothing_and_six_milestones_cannot_be_read(chart):
    assert verdicts(chart, played(chart, jin_yong_memory(bag=NEW_GAME))) == {
        "world_map": None,
        "item": False,
        "entered_a_place": None,
        "hermit": None,
        "compass": False,
        "companion": None,
        "battle_begun": None,
        "battle_finished": None,
        "experience": False,
        "level_2": False,
        "book": False,
    }


@pytest.mark.parametrize("memory", [bytes(5000), b"", jin_yong_memory()[500:]])
def test_memory_without_the_whole_game_gives_null_and_never_zero(chart, memory):
    progress = played(chart, memory)
    assert set(figures(chart, progress).values()) == {None}
    assert set(verdicts(chart, progress).values()) == {None}


def test_a_level_that_cannot_be_is_null(chart):
    assert values_in(chart, jin_yong_memory(level=9999))["level"] is None


def test_a_gain_is_kept_when_the_item_is_used_or_the_game_quits(chart):
    start, richer = jin_yong_memory(bag=NEW_GAME), jin_yong_memory(bag=[*NEW_GAME, (9, 1)])
    progress = played(chart, start, richer, start, bytes(5000))
    assert progress.reached == {"item": 3}
    assert figures(chart, progress)["milestones"] == 1


def test_what_shows_for_one_frame_only_is_no_gain(chart):
    start = jin_yong_memory(bag=NEW_GAME)
    half_moved = jin_yong_memory(bag=[*NEW_GAME, NEW_GAME[-1]])
    progress = played(chart, start).after(chart, values_in(chart, half_moved), 2)
    assert not progress.after(chart, values_in(chart, start), 3).reached


def test_one_milestone_proves_those_that_must_come_before_it(chart):
    progress = played(chart, jin_yong_memory(), jin_yong_memory(bag=[(182, 1)], experience=5))
    found = verdicts(chart, progress)
    assert [name for name in found if not found[name]] == ["hermit", "companion", "level_2", "book"]


def test_books_count_once_each_across_gaps_in_the_bag_and_the_heros_hands(chart):
    bag = [(143, 1), (144, 2), (-1, 0), (157, 1), (150, 0), (158, 1)]
    assert values_in(chart, jin_yong_memory(bag=bag, carried=[(144, 1), (145, 1)]))["books"] == 3


def test_the_fourteenth_book_fixes_the_completion_time(chart):
    thirteen, all_of_them = jin_yong_memory(bag=BOOKS[:13]), jin_yong_memory(bag=BOOKS)
    assert report(chart, played(chart, thirteen))["completed"] is False
    done = report(chart, played(chart, thirteen, all_of_them, thirteen, all_of_them))
    assert (done["completed"], done["reached_at_tick"]["goal"]) == (True, 3)
