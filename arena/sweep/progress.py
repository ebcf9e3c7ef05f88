"""A sweep's progress, on stderr: a row to each episode on a terminal, plain lines otherwise."""

import sys

import trio

from arena.runs.progress import LIVE_SECONDS, PLAIN_SECONDS
from arena.sweep.state import Sweep
from arena.terminal import complain, printable


async def show(sweep: Sweep) -> None:
    try:
        await (_show_live(sweep) if sys.stderr.isatty() else _show_plain(sweep))
    except OSError:  # the terminal has gone; the sweep goes on
        await trio.sleep_forever()


def _headline(sweep: Sweep) -> str:
    ended = sum(standing.has_result for standing in sweep.standings)
    running = sum(standing.status is not None for standing in sweep.standings)
    cap = sweep.config.sweep.max_cost_usd
    spent = f"${sweep.spent_usd:,.4f} spent" + (f" of ${cap:g}" if cap < float("inf") else "")
    return f"{ended} of {len(sweep.standings)} episodes ended, {running} running, {spent}"


async def _show_plain(sweep: Sweep) -> None:
    while True:
        await trio.sleep(PLAIN_SECONDS)
        rows = (f"  {s.cell.label}: {s.status.text}" for s in sweep.standings if s.status)
        complain("\n".join([_headline(sweep), *rows]))


async def _show_live(sweep: Sweep) -> None:
    from rich.console import Console, Group
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table
    from rich.text import Text

    # While it is up, what is written to stderr appears above it.
    with Live(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as live:
        while True:
            rows = Table.grid(padding=(0, 1))
            for standing in sweep.standings:
                if status := standing.status:
                    rows.add_row(
                        Text(printable(standing.cell.label)),
                        ProgressBar(1, status.played, width=12),
                        Text(printable(status.text), style="dim"),
                    )
            live.update(Group(Text(_headline(sweep), style="bold"), rows), refresh=True)
            await trio.sleep(LIVE_SECONDS)
