"""Following a game's progress in its memory, frame by frame, so that no gain is missed."""

from collections.abc import Callable

from scorer.milestones import Chart, Progress, Regions

SEARCH_EVERY = 60  # frames; a search reads many megabytes


class Watch:
    def __init__(self, chart: Chart, progress: Progress, memory: Callable[[], Regions]) -> None:
        self.progress = progress
        self._chart, self._memory = chart, memory
        self._place: tuple[int, int] | None = None
        self._next_search = 0
        self._window: bytes | None = None
        self._values = chart.read(None)
        self._looks_owed = 0

    def look(self, tick: int) -> None:
        if not self._chart.values:
            return
        window = self._copy(tick)
        if window != self._window or self._values != self.progress.values:
            self._window, self._values = window, self._chart.read(window)
            self._looks_owed = 2  # one to see the values, and one to confirm them
        if self._looks_owed:
            self._looks_owed -= 1
            self.progress = self.progress.after(self._chart, self._values, tick)

    def _copy(self, tick: int) -> bytes | None:
        regions = self._memory()
        if (window := self._at_place(regions)) is None and tick >= self._next_search:
            self._place, self._next_search = self._chart.locate(regions), tick + SEARCH_EVERY
            return self._at_place(regions)
        return window

    def _at_place(self, regions: Regions) -> bytes | None:
        if self._place is None or self._place[0] not in regions:
            return None
        return self._chart.window(regions[self._place[0]], self._place[1])
