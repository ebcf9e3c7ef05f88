import os
import shutil
from pathlib import Path

import pytest

from actors.endings import BadInput
from arena.games.retro import disk, profile
from arena.games.retro.briefing import briefing
from tests.support.retro import debian_core, efp, retro
from tools.keys.vocabulary import KEYBOARD


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"core": None}, "Set game.core"),
        ({"core": "nestopai"}, "nestopai_libretro.so is in none of these folders"),
        ({"core": "gone.so"}, "no file .*gone.so"),
        ({"core": __file__}, "not a libretro core"),
        ({"content": None}, "Set game.content"),
        ({"content": "gone.ram"}, "game.content: .*gone.ram cannot be read"),
        ({"content": __file__}, r"only these kinds of file: \.ram \.bat"),
        ({"start_state": __file__}, "damaged, or was not saved by Arena"),
        ({"start_state": "gone"}, "game.start_state: .*gone cannot be read"),
        ({"start_state": os.devnull}, "is not a file"),
        ({"content": os.devnull}, "is not a file"),
        ({"system": "x" * 300}, "cannot be read: File name too long"),
        ({"system": "gone"}, "not a folder"),
        ({"profile": "jy"}, 'Did you mean "jy-crpg"'),
        ({"profile": "gone.toml"}, "Cannot read .*gone.toml"),
        ({"options": {"test_fromat": 565}}, 'Did you mean "test_format"'),
        ({"options": {"test_format": 24}}, "Choose from: 8888, 565, 1555"),
        ({"language": "zh"}, 'no briefing in "zh"'),
    ],
)
def test_a_bad_setting_is_named_before_anything_begins(mock, change, problem):
    with pytest.raises(BadInput, match=problem):
        retro(**mock | change)


def test_content_that_the_core_turns_down_comes_with_its_reason(mock):
    mock["content"].write_bytes(b"short")
    with pytest.raises(BadInput, match=r"cannot run mock\.ram.*The file is too short"):
        retro(**mock)


def test_a_real_core_turns_down_wrong_content(tmp_path):
    (tmp_path / "letter.nes").write_text("Dear sir," * 5000)
    with pytest.raises(BadInput, match="Nestopia does not take this content"):
        retro(core=debian_core("nestopia"), content=tmp_path / "letter.nes")


def test_a_game_among_too_many_other_files_is_refused(mock, monkeypatch):
    monkeypatch.setattr(disk, "MOST_FILES", 1)
    content = shutil.copy(mock["content"], mock["content"].with_name("GO.BAT"))
    with pytest.raises(BadInput, match="a folder of its own"):
        retro(**mock | {"content": content})


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("title = ", "mock.toml is not valid TOML: Invalid value"),
        ("titel = 'x'", 'Did you mean "title"'),
        ("headline = ['gold']", '"gold", which is not a value'),
        ("keys.entre = 'go'", 'Did you mean "enter"'),
        ("briefing.en.controls = 'gone.md'", "Cannot read .*gone.md"),
        ("memory.values.x.label = 'x'", "either `at` or `slots`"),
        ("memory.goal = {value = 'y'}", '"y", which is not a value'),
        ("memory.milestones.x = {implied_by = ['y']}", "not a milestone"),
        ("memory.signs = [{text = '胡斐', at = 0}]", 'cannot be written in "ascii"'),
        ("memory.signs = [{text = '', at = 0}]", "no text"),
        ("memory.values.x = {label = 'x', at = -1}", "below 0"),
        ("memory.values.x = {label = 'x', at = 1, least = 2, most = 1}", "`least` above"),
        ("memory = {goal = {}, milestones.goal = {}}", '"goal" is taken'),
        ("memory = {milestones.x = {}, values.milestones = {label = 'x', at = 1}}", "is taken"),
        ("title =\xa0'x'", "title =<U.00A0>'x'"),
        ('content = "C:\\Games\\x.ram"', "single quotes"),
        pytest.param("x = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("seconds = " + "9" * 5000, "not valid TOML", id="long"),
        (" \n", "mock.toml is empty"),
        (f"briefing.en.controls = '{os.devnull}'", "is empty"),
    ],
)
def test_a_fault_in_a_profile_is_named(mock, text, problem):
    mock["profile"].write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=problem):
        retro(**mock)


def test_files_as_users_save_them_are_taken(mock, tmp_path):
    folder = tmp_path / "我的 遊戲"
    folder.mkdir()
    shutil.copy(mock["content"], folder / "俠 客.RAM")
    (folder / "how.md").write_bytes("\ufeff按 p\r\n就好\r\n".encode())
    text = "\ufeffcontent = '俠 客.RAM'\r\nseconds = 10\r\nbriefing.ZH.controls = 'how.md'\r\n"
    (folder / "profile.toml").write_bytes(text.encode())
    game = retro(core=mock["core"], profile=folder, seconds=2)
    assert (game.title, game.budget_ticks) == ("俠 客", 120)
    assert game.briefing.system_prompt.endswith("只有動作會用掉遊戲時間。\n\n按 p\n就好")


def test_a_core_is_found_by_its_name(monkeypatch):
    table = efp()
    monkeypatch.setenv("LIBRETRO_DIRECTORY", str(table.pop("core").parent))
    game = retro(**table)
    assert (game.title, game.screen_size) == ("Escape from Pong", (256, 224))
    assert game.headline == {"milestones": "Milestones", "level": "Level"}
    assert list(game.keys.pad) == ["up", "down", "left", "right"]


def test_only_a_stepped_game_on_a_core_known_to_repeat_itself_replays(mock):
    assert retro(**efp()).pace.replays
    assert not retro(**efp(), clock="free").pace.replays
    assert not retro(**mock).pace.replays


@pytest.mark.parametrize(("language", "goal"), [("en", "fourteen books"), (" ZH", "十四本天書")])
def test_the_crpg_is_briefed_in_two_languages_controls_first(language, goal):
    crpg = profile.load(Path("jy-crpg"))
    assert crpg.clock == "free" and set(crpg.keys) <= set(KEYBOARD.codes)
    told = briefing(crpg, title="", language=language, device="keyboard", free=True, actions=8)
    handbook = next(iter(told.handbooks.values()))
    assert goal in handbook.controls and "(388, 325)" in handbook.manual
    assert told.system_prompt.endswith(handbook.manual) and set(told.handbooks) == {"en", "zh"}
