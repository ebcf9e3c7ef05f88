"""A sweep and its folder. Where each episode stands is read from its runs' journals."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs

from actors.endings import BadInput, Ending
from actors.journal.codec import number
from arena.config import Config
from arena.record.state import Json
from arena.runs.playing import require_same_play, require_same_rules
from arena.runs.trust import require_trust
from arena.series.attempts import Attempt, attempts_in, is_done
from arena.series.folder import Folder, Recorded
from arena.series.results import result_of
from arena.sweep.messages import Status
from arena.sweep.plan import Cell, cells_of


@attrs.define(eq=False)
class Standing:
    """Where one episode stands."""

    cell: Cell
    attempts: list[Attempt] = attrs.Factory(list)
    hitch: Ending | None = None  # why it has stopped short
    machine: str | None = None  # where it was last played
    spent_usd: float = 0.0  # by its journals, or as it last reported
    unrecorded_usd: float = 0.0  # estimates for requests that a lost worker never told us of
    status: Status | None = None  # while it is being played

    @property
    def has_result(self) -> bool:
        return bool(self.attempts) and self.attempts[-1].hitch is None

    @property
    def is_done(self) -> bool:
        return is_done(self.attempts, self.cell.config)

    def take(self, attempts: list[Attempt]) -> None:
        self.attempts = attempts
        self.spent_usd = sum(attempt.summary.spending.committed_usd for attempt in attempts)


@attrs.define
class Sweep:
    """A sweep whose folder this process has locked."""

    folder: Folder
    recorded: Recorded
    standings: list[Standing]
    playing: bool = False

    @property
    def config(self) -> Config:
        return self.recorded.config

    @property
    def complete(self) -> bool:
        return all(standing.has_result for standing in self.standings)

    @property
    def tally(self) -> str:
        ended = sum(standing.has_result for standing in self.standings)
        return f"{ended} of {len(self.standings)} episodes ended"

    @property
    def status(self) -> str:
        return "completed" if self.complete else "running" if self.playing else "paused"

    @property
    def spent_usd(self) -> float:
        """All that counts against the cap."""
        return sum(standing.spent_usd + standing.unrecorded_usd for standing in self.standings)

    @property
    def at_the_cap(self) -> bool:
        return self.spent_usd >= self.config.sweep.max_cost_usd

    def save(self) -> None:
        """The journals are the record, so a file that cannot be written stops nothing."""
        settings = {"config": self.folder.tables_of(self.config), "version": self.recorded.version}
        with contextlib.suppress(OSError):
            self.folder.write(
                {
                    "id": self.recorded.id,
                    "status": self.status,
                    "spent_usd": self.spent_usd,
                    "settings": settings,
                    "results": [_result(standing) for standing in self.standings],
                }
            )


@contextlib.contextmanager
def open_sweep(
    path: Path, overrides: Sequence[str] = (), *, trusted: bool = False
) -> Iterator[Sweep]:
    """Raises `BadInput` if the sweep cannot go on. `trusted` is for one that we have just made."""
    folder = Folder("sweep", path.resolve())
    with folder.open(overrides) as recorded:
        cells = cells_of(recorded.config)
        _require_kept(cells_of(recorded.before), cells)
        standings = [Standing(cell) for cell in cells]
        for standing in standings:
            standing.take(attempts_in(folder.path / standing.cell.name))
        _recall(standings, recorded.state, folder.state_file)
        if not trusted and not all(standing.is_done for standing in standings):
            require_same_rules(recorded.config, recorded.version)
            require_trust(recorded.config, overrides, recorded.before)
        yield Sweep(folder, recorded, standings)


def _require_kept(before: Sequence[Cell], now: Sequence[Cell]) -> None:
    """A sweep can grow. Dropping an episode would hide its cost from the cap, and its result."""
    kept = {cell.name: cell for cell in now}
    for cell in before:
        if cell.name not in kept:
            raise BadInput(
                f"Models, maps and seeds can be added to a sweep, but this drops {cell.label}."
            )
        require_same_play(cell.config, kept[cell.name].config)


def _result(standing: Standing) -> Json:
    cell = standing.cell
    return {
        "folder": cell.name,
        "model": cell.config.model.id,
        "map": cell.map,
        "seed": cell.seed,
        "machine": standing.machine,
        "stopped": standing.hitch and standing.hitch.detail,
        "unrecorded_usd": standing.unrecorded_usd,
        "attempts": [result_of(attempt) for attempt in standing.attempts],
    }


def _recall(standings: Sequence[Standing], state: Json, source: Path) -> None:
    """The two things that no journal holds."""
    try:
        results = {result["folder"]: result for result in state["results"]}
        for standing in standings:
            if result := results.get(standing.cell.name):
                standing.machine = result["machine"]
                standing.unrecorded_usd = max(0.0, number(result["unrecorded_usd"], float))
    except (KeyError, TypeError, ValueError) as error:
        raise BadInput(f"{source} is damaged: {error!r}") from None
