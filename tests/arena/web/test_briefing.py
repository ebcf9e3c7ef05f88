"""What an outside player is told, in each language."""

import re
import string
import tomllib
from pathlib import Path

import attrs
import pytest

from actors.game import Handbook, Keys
from actors.past import opening
from arena.web import briefing
from arena.web.briefing.briefer import Briefer
from arena.web.host import Host, Mode
from tests.support.toy import toy_game

FOLDER = Path(briefing.__file__).parent
HANDBOOKS = {"zh-tw": Handbook("操作", "手冊"), "fr": Handbook("Les touches")}


def host_of(mode, handbooks):
    game = toy_game()
    told = attrs.evolve(game.briefing, handbooks=handbooks)
    game = attrs.evolve(game, briefing=told, keys=Keys(("a",), {"a": "a"}, {}))
    return Host(game, opening(game, "id", "agent"), mode)


def blanks_in(words):
    if isinstance(words, dict):
        return {key: blanks_in(value) for key, value in words.items()}
    return sorted(name for _, name, _, _ in string.Formatter().parse(words) if name)


def test_every_language_has_the_same_passages_with_the_same_blanks():
    first, *others = (
        blanks_in(tomllib.loads(file.read_text(encoding="utf-8"))) for file in FOLDER.glob("*.toml")
    )
    assert others and all(other == first for other in others)


@pytest.mark.parametrize("mode", [Mode.FREE, Mode.AGENT])
def test_a_chinese_briefing_has_no_english_sentence(mode):
    briefer = Briefer(host_of(mode, HANDBOOKS))
    text = briefer.over_http("URL", whole=True)
    assert text.endswith("操作\n\n手冊\n") and "URL/api/key" in text
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", text + briefer.mcp_instructions())


def test_a_language_without_words_of_ours_has_them_in_english():
    text = Briefer(host_of(Mode.FREE, HANDBOOKS), " FR").over_http("URL", whole=True)
    assert text.startswith("## Playing over HTTP") and text.endswith("Les touches\n")


def test_free_play_says_that_a_system_prompts_budget_does_not_hold():
    free, scored = (Briefer(host_of(m, {})).mcp_instructions() for m in (Mode.FREE, Mode.AGENT))
    assert "no time limit" in free and "is for scored runs" in free
    assert "It ends after" in scored and "is for scored runs" not in scored


@pytest.mark.parametrize("mode", [Mode.HUMAN, Mode.WATCH])
def test_a_game_that_takes_no_calls_does_not_say_how_to_make_them(mode):
    text = Briefer(host_of(mode, {})).over_http("URL", whole=True)
    assert text == "You play a toy.\n\nThe guide.\n"
