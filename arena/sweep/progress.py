"""A sweep's progress, on stderr: a row to each episode on a terminal, plain lines otherwise."""

import contextlib
import math
import sys
from collections.abc import Callable

import trio

from arena.runs.progress import LIVE_SECONDS, PLAIN_SECONDS
from arena.sweep.state import Sweep
from arena.terminal import complain, printable


class Display:
    def __init__(self, sweep: Sweep) -> None:
        self._sweep = sweep
        self._print: Callable[[str], None] = complain

    def say(self, text: str) -> None:
        """A line that stays, above the rows."""
        with contextlib.suppress(OSError):
            self._print(printable(text))

    async def show(self) -> None:
        with contextlib.suppress(OSError):  # the terminal has gone; the sweep goes on
            await (self._show_live() if sys.stderr.isatty() else self._show_plain())

    def _headline(self) -> str:
        standings, cap = self._sweep.standings, self._sweep.config.sweep.max_cost_usd
        ended = sum(standing.has_result for standing in standings)
        running = sum(standing.status is not None for standing in standings)
        spent = f"${self._sweep.spent_usd:,.4f} counted" + f" of ${cap:g}" * (cap < math.inf)
        return f"{ended} of {len(standings)} episodes ended, {running} running, {spent}"

    async def _show_plain(self) -> None:
        while True:
            await trio.sleep(PLAIN_SECONDS)
            rows = (f"  {s.cell.label}: {s.status.text}" for s in self._sweep.standings if s.status)
            complain("\n".join([self._headline(), *rows]))

    async def _show_live(self) -> None:
        from rich.console import Console, Group
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Column, Table
        from rich.text import Text

        console = Console(stderr=True)
        live = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False)
        self._print = lambda text: console.print(Text(text))
        with live:
            while True:
                columns = Column(no_wrap=True), Column(width=12), Column(no_wrap=True, ratio=1)
                rows = Table.grid(*columns, padding=(0, 1), expand=True)
                for standing in self._sweep.standings:
                    if status := standing.status:
                        rows.add_row(
                            Text(printable(standing.cell.label)),
                            ProgressBar(1, status.played),
                            Text(printable(status.text), style="dim"),
                        )
                live.update(Group(Text(self._headline(), style="bold"), rows), refresh=True)
                await trio.sleep(LIVE_SECONDS)
