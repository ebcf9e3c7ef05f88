"""The progress display, on stderr: live on a terminal, plain lines otherwise."""

import sys
import time
from collections.abc import Mapping
from typing import Any

import trio

from actors import events
from actors.journal.files import Entry
from actors.model.asking import Purpose
from actors.model.events import Replied, RequestFailed, RequestStarted
from arena.record.prose import clock_text, figures_line, spend_line
from arena.record.summary import Summary
from arena.terminal import complain, printable

LIVE_SECONDS = 0.5
PLAIN_SECONDS = 10

_REQUESTS = {Purpose.COMPACTION: "the model's handoff", Purpose.INTERVIEW: "the interview"}


class Progress:
    """A watcher of the journal. It only takes note; `show` does the drawing, in its own task."""

    def __init__(self, summary: Summary) -> None:
        self._summary = summary
        self._tick = summary.ticks
        self._stats: Mapping[str, Any] = summary.stats
        self._waiting_for, self._since = "the game", time.monotonic()
        self._news: list[str] = []

    def __call__(self, entry: Entry) -> None:
        match event := entry.event:
            case events.Progress():
                self._tick = event.at.tick if event.at else self._tick
                self._stats = event.stats or self._stats
                if event.waiting_for:
                    self._wait_for(event.waiting_for)
            case RequestStarted():
                self._wait_for(_REQUESTS.get(event.kind, "the model"))
            case RequestFailed(retry_in_ms=float() | int() as wait):
                self._wait_for(f"retry {event.attempt}, due in {wait / 1000:.0f} s")
                self._news.append(f"Request failed; retry in {wait / 1000:.0f} s: {event.error}")
            case events.ToolStart():
                self._wait_for(event.tool_name[:40])
            case Replied() | events.ToolEnd() | events.ScaleChosen():
                self._wait_for("the game")
        if isinstance(event, events.Remark):
            self._news.append(event.text.strip().rpartition("\n")[2])  # not a whole traceback
        elif isinstance(event, events.ScaleChosen) and event.unscored:
            self._news.append(f"This episode will have no score: {event.unscored}")

    def lines(self) -> list[str]:
        summary, started = self._summary, self._summary.started
        played = clock_text(self._tick / started.ticks_per_second)
        return [
            f"{played} of {clock_text(summary.budget_seconds)}, turn {summary.turns}",
            figures_line(started.headline, self._stats),
            spend_line(summary),
            f"waiting for {self._waiting_for} ({time.monotonic() - self._since:.0f} s)",
        ]

    async def show(self) -> None:
        complain(f"{self._summary.started.title}, played by {self._summary.player}")
        try:
            await (self._show_live() if sys.stderr.isatty() else self._show_plain())
        except OSError:  # the terminal has gone; the run goes on
            await trio.sleep_forever()
        finally:
            for news in self._take_news():
                complain(news)

    def _wait_for(self, what: str) -> None:
        if what != self._waiting_for:
            self._waiting_for, self._since = what, time.monotonic()

    def _take_news(self) -> list[str]:
        news, self._news = self._news, []
        return news

    async def _show_plain(self) -> None:
        due = trio.current_time() + 1
        while True:
            await trio.sleep(LIVE_SECONDS)
            for news in self._take_news():
                complain(news)
            if trio.current_time() >= due:
                due = trio.current_time() + PLAIN_SECONDS
                complain(" | ".join(self.lines()))

    async def _show_live(self) -> None:
        from rich.console import Console, Group
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.text import Text

        console = Console(stderr=True)
        with Live(
            console=console, auto_refresh=False, transient=True, redirect_stdout=False
        ) as live:
            while True:
                for news in self._take_news():
                    console.print(Text(printable(news), style="yellow"))
                clock, figures, spend, waiting = map(printable, self.lines())
                bar = ProgressBar(self._summary.started.budget_ticks, self._tick, width=60)
                text = Text.assemble(
                    "\n", (clock, "bold"), f", {spend}\n{figures}\n", (waiting, "dim")
                )
                live.update(Group(bar, text), refresh=True)
                await trio.sleep(LIVE_SECONDS)
