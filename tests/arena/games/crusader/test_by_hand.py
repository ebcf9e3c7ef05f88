"""A person's game of the retail game's stand-in, in its own window."""

import json

import pytest

from actors.events import ByHand, FinalObservation
from actors.journal.files import read_entries
from tests.standin import machines
from tests.standin.machines import eventually

pytestmark = pytest.mark.realtime


def recorded(root, kind):
    runs = root.glob("runs/[!.]*")
    return [e.event for run in runs for e in read_entries(run) if isinstance(e.event, kind)]


def press_pause(display):
    """The stand-in's user has bound it to K."""
    from Xlib import XK, X  # imports only on Linux
    from Xlib.display import Display
    from Xlib.ext.xtest import fake_input

    desktop = Display(display)
    for edge in (X.KeyPress, X.KeyRelease):
        fake_input(desktop, edge, desktop.keysym_to_keycode(XK.XK_k), 100)
    desktop.sync()
    desktop.close()


def test_it_waits_for_the_person_then_runs_to_its_budget_and_is_recorded_as_human(tmp_path):
    with machines.xorg(1280) as display, machines.proton(tmp_path, display, 1280) as machine:
        process = machine.start("serve", machine.config("seconds = 10"), "--human", "--port", 0)
        try:
            eventually(lambda: len(recorded(tmp_path, ByHand)) >= 2)  # five seconds, still paused
            assert not recorded(tmp_path, FinalObservation)
            press_pause(display)
            eventually(lambda: list(tmp_path.glob("runs/*/results.json")))
        finally:
            process.kill()
            process.communicate()
    (results,) = (json.loads(path.read_bytes()) for path in tmp_path.glob("runs/*/results.json"))
    assert (results["kind"], results["player"]) == ("human", "a person")
    assert results["game"]["ticks"] >= 300
    assert recorded(tmp_path, FinalObservation)[0].ending.outcome == "valid"
