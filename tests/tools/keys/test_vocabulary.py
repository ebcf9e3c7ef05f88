import pytest

from tools.declaration import ToolError
from tools.keys.vocabulary import JOYPAD, KEYBOARD


def test_the_keyboard_has_130_names_for_100_keys():
    assert (len(KEYBOARD.codes), len(set(KEYBOARD.codes.values()))) == (130, 100)


@pytest.mark.parametrize(
    ("names", "code"),
    [
        ("up upright ne", 273),
        ("down downleft sw", 274),
        ("right downright se", 275),
        ("left upleft nw", 276),
        ("kp9", 265),
        ("kpenter", 271),
        ("enter return ok confirm", 13),
        ("esc escape cancel back", 27),
        ("tab", 9),
        ("y yes", 121),
        ("n no", 110),
        ("; semicolon", 59),
        ("pagedown", 281),
        ("f12", 293),
        ("scrolllock", 302),
        ("shift lshift", 304),
        ("alt lalt", 308),
    ],
)
def test_a_key_has_libretros_code_under_every_name(names, code):
    assert {KEYBOARD.codes[name] for name in names.split()} == {code}


def test_the_joypad_is_in_libretros_order():
    assert [JOYPAD.codes[name] for name in ("b", "start", "right", "a", "r3")] == [0, 3, 7, 8, 15]


def test_names_are_trimmed_and_folded():
    assert KEYBOARD.chord(" Alt + X ") == ("alt", "x")


@pytest.mark.parametrize("spelt", ["entre", "", "+", "alt+", "ｅｎｔｅｒ"])
def test_an_unknown_key_is_refused(spelt):
    with pytest.raises(ToolError, match="unknown key"):
        KEYBOARD.chord(spelt)


def test_the_refusal_offers_the_nearest_name():
    with pytest.raises(ToolError, match='Did you mean "enter"'):
        KEYBOARD.chord("entre")
