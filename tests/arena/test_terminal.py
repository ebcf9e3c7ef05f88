import io

from rich.console import Console
from rich.live import Live

from arena.terminal import complain


def test_a_message_goes_above_a_live_display_and_is_not_drawn_over():
    screen = io.StringIO()
    with Live("the display", console=Console(file=screen, force_terminal=True), auto_refresh=False):
        complain("Stopping [now]\x1b[2J")

    assert "Stopping [now]?[2J\nthe display" in screen.getvalue()
