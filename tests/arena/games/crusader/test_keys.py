import pytest

from arena.games.crusader.keys import Bindings


def bindings(*lines):
    return Bindings.parse("Pause:Q:\n||KEYS||\n" + "\r\n".join(lines))


def test_the_modern_preset_passes_unchanged():
    for key, modifiers in (("p", ()), ("a", ()), ("left", ()), ("7", ("ctrl", "alt"))):
        assert bindings().translate(key, modifiers) == (*modifiers, key)


def test_a_chord_becomes_the_users_own():
    own = bindings("SetBookmark3:F3,shift:", " Pause : Mouse3 : k , CTRL :", "Left:LeftArrow:")
    assert own.translate("3", {"alt", "ctrl"}) == ("shift", "f3")
    assert own.translate("p") == ("ctrl", "k")
    assert own.translate("a") == ("left",)


def test_of_several_keys_the_one_asked_for_is_kept():
    assert bindings("IncreaseEngineSpeed:KeypadPlus:Equals:").translate("=") == ("=",)


@pytest.mark.parametrize("key", ["q", "e", "home", "pageup", "f1", "no such key"])
def test_keys_that_would_spoil_the_run_or_a_save_are_never_sent(key):
    assert bindings().translate(key) == ()


def test_a_free_key_is_withheld_if_the_user_has_given_it_a_job():
    assert bindings().translate("j") == ("j",)
    assert bindings("QuickSave:J:").translate("j") == ()
    assert bindings("Pause:J:").translate("j") == ()


def test_no_desktop_shortcut_can_be_made():
    assert bindings().translate("tab", {"alt"}) == bindings().translate("f4", {"alt"}) == ()


def test_an_action_without_a_usable_key_is_named():
    assert bindings("Market:", "Pause:Mouse3:", "Lord:").missing == ["Pause", "Market"]
