"""A sweep's progress, on stderr: a row to each episode on a terminal, plain lines otherwise."""

import contextlib
import math
import sys

import trio

from arena.runs.progress import LIVE_SECONDS, PLAIN_SECONDS
from arena.sweep.state import Sweep
from arena.terminal import complain, printable


async def show_progress(sweep: Sweep) -> None:
    with contextlib.suppress(OSError):  # the terminal has gone; the sweep goes on
        await (_show_live(sweep) if sys.stderr.isatty() else _show_plain(sweep))


def _headline(sweep: Sweep) -> str:
    running = sum(standing.status is not None for standing in sweep.standings)
    cap = sweep.config.sweep.max_cost_usd
    of_cap = f" of ${cap:g}" if cap < math.inf else ""
    return f"{sweep.tally}, {running} running, ${sweep.spent_usd:,.4f} counted{of_cap}"


async def _show_plain(sweep: Sweep) -> None:
    while True:
        rows = (f"  {s.cell.label}: {s.status.text}" for s in sweep.standings if s.status)
        complain("\n".join([_headline(sweep), *rows]))
        await trio.sleep(PLAIN_SECONDS)


async def _show_live(sweep: Sweep) -> None:
    from rich.console import Console, Group
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Column, Table
    from rich.text import Text

    # The last line is short, or the echo of Ctrl-C would wrap and leave a row behind.
    footer = Text("Ctrl-C pauses the sweep. ", style="dim")
    console = Console(stderr=True)
    with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        while True:
            columns = Column(no_wrap=True), Column(width=12), Column(no_wrap=True, ratio=1)
            rows = Table.grid(*columns, padding=(0, 1), expand=True)
            for standing in sweep.standings:
                if status := standing.status:
                    rows.add_row(
                        Text(printable(standing.cell.label)),
                        ProgressBar(1, status.played),
                        Text(printable(status.text), style="dim"),
                    )
            live.update(Group(Text(_headline(sweep), style="bold"), rows, footer), refresh=True)
            await trio.sleep(LIVE_SECONDS)
