import io
import sys

import pytest
from rich.console import Console
from rich.live import Live

from arena.terminal import command_line, complain


def test_a_message_goes_above_a_live_display_and_is_not_drawn_over():
    screen = io.StringIO()
    with Live("the display", console=Console(file=screen, force_terminal=True), auto_refresh=False):
        complain("Stopping [now]\x1b[2J")

    assert "Stopping [now]?[2J\nthe display" in screen.getvalue()


@pytest.mark.parametrize(
    ("word", "printed"),
    [
        (r"C:\Users\Zoë\runs", r"C:\Users\Zoë\runs"),
        ("D:\\my runs\\", '"D:\\my runs\\\\"'),
        (r"\\host\c$\100%", r'"\\host\c$\100%"'),
        ("url=http://x/&calc", '"url=http://x/&calc"'),
        ('x" & calc', '"x? & calc"'),
        ("http://x/$(calc)", '"http://x/?(calc)"'),
        ("http://x/%KEY%", '"http://x/?KEY%"'),
    ],
)
def test_a_word_to_paste_on_windows_stays_one_word_and_runs_nothing(monkeypatch, word, printed):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(["arena", word]) == f"arena {printed}"
