"""What `arena doctor` says of the stand-in, sound and faulty."""

import pytest
import trio

from arena.games.crusader.build import load
from arena.games.crusader.doctor.checks import check_game
from tests.standin import game, managed
from tests.standin.desktop import ENGINE_BASE, game_on, settings_for

START = "Oasis by the Sea benchmark start"


async def examine(desktop, **settings):
    findings = []
    await check_game(
        game_on(desktop, **settings),
        settings_for(desktop, **settings),
        lambda: desktop,
        desktop.installed.root / "drafts",
        findings.append,
    )
    return findings


def failures(findings):
    return {finding.subject: finding.detail for finding in findings if not finding.passed}


async def test_a_sound_game_passes_every_check_and_nothing_is_left_behind(mock_time, desktop):
    before = desktop.installed.saved()
    findings = await examine(desktop)
    assert failures(findings) == {}
    assert {finding.subject for finding in findings} >= {
        *("process", "build", "class PlayState", "window", "capture", "input", "start"),
        *("pause", "speed", "tile map", "camera", "placement"),
    }
    assert desktop.installed.saved() == before and not desktop.alive()


async def test_an_unknown_build_is_only_read_and_its_draft_can_be_played(mock_time, desktop):
    desktop.start_map()
    desktop.memory[ENGINE_BASE].move(0x402FF2C - 0x2070, 0x402FF2C, 9600)
    desktop.memory[ENGINE_BASE][0x402FF2C + 2000 : 0x402FF2C + 9600] = bytes(7600)
    findings = await examine(desktop, build_file=None)
    assert failures(findings).keys() == {"build", "row table"}
    assert "reading" in {finding.subject for finding in findings} and desktop.inputs == []
    draft = desktop.installed.root / "drafts/crusader-build.toml"
    assert load(draft).engine.rows == 0x402FF2C - 0x2070
    assert "build" not in failures(await examine(desktop, build_file=draft))


async def test_a_draft_that_the_user_has_mended_is_not_overwritten(mock_time, desktop):
    desktop.start_map()
    draft = desktop.installed.root / "drafts/crusader-build.toml"
    draft.parent.mkdir()
    draft.write_bytes(b"mine")
    await examine(desktop, build_file=None)
    assert draft.read_bytes() == b"mine" and draft.with_stem("crusader-build-2").exists()


async def test_a_field_that_has_changed_is_named(mock_time, desktop, monkeypatch):
    monkeypatch.setitem(managed.ROOTS, "PerfectPixelWithZoom", {"f64": "pixelsPerUnitScale"})
    said = failures(await examine(desktop))["class PerfectPixelWithZoom"]
    assert "pixelsPerUnitScale should be float, but has type code 0xd" in said


def unbind_the_market(desktop, _):
    (desktop.installed.user_data / "settings.cfg").write_bytes(b"||KEYS||\nMarket:\n")


FAULTS = {
    "window": (lambda desktop, _: setattr(desktop, "covered", True), "Mail covers the game"),
    "keys": (unbind_the_market, "Market"),
    "save": (lambda desktop, _: (desktop.installed.saves / f"{START}.sav").unlink(), "no save"),
    "input": (lambda _, patch: patch.setattr(game, "near", lambda *_: False), "opened no dialog"),
    "start": (lambda d, _: d.installed.add_save(START, "oasis", facts={"gold": 5}), "5 gold"),
    "pause": (lambda _, patch: patch.setitem(game.REBOUND, "k", None), "did not pause"),
}


@pytest.mark.parametrize("subject", FAULTS)
async def test_each_fault_fails_its_own_check(mock_time, desktop, monkeypatch, subject):
    spoil, words = FAULTS[subject]
    spoil(desktop, monkeypatch)
    failed = failures(await examine(desktop))
    assert list(failed) == [subject] and words in failed[subject]


async def test_a_multiplayer_game_is_not_touched(mock_time, desktop):
    desktop.start_map()
    desktop.game.faults.multiplayer = True
    await trio.sleep(1)
    assert list(failures(await examine(desktop))) == ["single player"]
    assert desktop.inputs == [] and desktop.alive()
