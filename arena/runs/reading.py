"""Reading a run that may be damaged, or a stranger's."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from actors.endings import BadInput
from actors.journal.codec import encode, number
from actors.journal.files import EVENTS, Entry, read_entries
from arena.record.prose import verdict_lines
from arena.record.summary import Summary
from arena.runs.folders import require_run
from arena.timing.report import time_line
from tools.fields import MISSHAPEN

_SCORED = ("net_worth", "population", "popularity")


def read_run(folder: Path) -> tuple[list[Entry], Summary]:
    """The journal with its summary. Raises `BadInput` if this is no run, or a damaged one."""
    require_run(folder)
    entries = list(read_entries(folder))
    with naming_damage(folder):
        summary = Summary.of(entries)
        _check_sense(summary)
    return entries, summary


def require_replayable(folder: Path, entries: Sequence[Entry]) -> None:
    """A replay encodes each event again, which JSON that is nested too deeply does not survive."""
    with naming_damage(folder):
        for entry in entries:
            encode(entry.event)


@contextlib.contextmanager
def naming_damage(folder: Path) -> Iterator[None]:
    """A journal's configs and figures are free JSON, so damage may show only as they are used."""
    try:
        yield
    except MISSHAPEN as error:
        raise BadInput(f"{folder / EVENTS} is damaged ({type(error).__name__}: {error}).") from None


def _check_sense(summary: Summary) -> None:
    """What every command relies on, but the types of the events do not promise."""
    config, series = summary.started.config, summary.started.series
    if not all(isinstance(table, dict) for table in (config["game"], *config.values())):
        raise ValueError("its config is not a set of tables")
    if not (summary.started.id.isascii() and summary.started.id.isprintable()):
        raise ValueError("its id is not plain text")  # it is sent in a header
    if series and not (isinstance(series["id"], str) and isinstance(series["episode"], int)):
        raise ValueError("its place in its series is not an id and a number")
    if summary.interview and not summary.result:
        raise ValueError("it has an interview, but no result")
    if summary.spending.committed_usd < 0:  # that would leave more to spend than the cap
        raise ValueError("it has cost less than nothing")
    anchors = (summary.scale and summary.scale.anchors) or {}
    if "idle_net_worth" in anchors:
        number(anchors["idle_net_worth"], float)
        for name in _SCORED if summary.score else ():
            number(summary.stats[name], float)
    # Whatever else is done with a run, it is told in these words.
    verdict_lines(summary)
    time_line(summary)
