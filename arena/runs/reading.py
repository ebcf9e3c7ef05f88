"""Reading a run that may be damaged, or a stranger's."""

import contextlib
from pathlib import Path

from actors.endings import BadInput
from actors.journal.files import EVENTS, Entry, read_entries
from arena.record.folder import derived_files
from arena.record.prose import verdict_lines
from arena.record.summary import Summary
from arena.timing.report import time_line
from tools.fields import MISSHAPEN


def read_run(folder: Path) -> tuple[list[Entry], Summary]:
    """The journal with its summary. Raises `BadInput` if it is damaged."""
    entries = list(read_entries(folder))
    try:
        # Configs and figures are free JSON, so the test of them is that all can be derived.
        summary = Summary.of(entries)
        verdict_lines(summary)
        time_line(summary)
        with contextlib.suppress(OSError):  # a run may be passed on without its pictures
            list(derived_files(summary, folder))
    except MISSHAPEN as error:
        raise BadInput(f"{folder / EVENTS} is damaged ({type(error).__name__}: {error}).") from None
    return entries, summary
