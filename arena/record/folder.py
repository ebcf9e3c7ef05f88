"""Keeping a run's derived files up to date with its journal."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from actors import events
from actors.journal.files import FORMAT, Entry, replace_file, to_line
from arena.record import state
from arena.record.interview import interview_json, interview_markdown
from arena.record.log import log_line, notification
from arena.record.prose import results_markdown
from arena.record.summary import Summary
from arena.record.timeline import timeline

LOGS, NOTIFICATIONS = "logs.jsonl", "notifications.jsonl"
ANALYSIS, ABOUT_ANALYSIS = "analysis.md", "analysis.json"  # which `arena analyse` adds

_MILESTONES = (
    events.AttemptStarted,
    events.FinalObservation,
    events.FinalOverview,
    events.AttemptEnded,
)


class DerivedFiles:
    """A watcher of the journal. It starts from the entries so far, so it mends what a kill left.

    The journal is the record. If these files cannot be written, `problem` says so and play goes on.
    """

    def __init__(
        self, folder: Path, entries: Sequence[Entry], summary: Summary | None = None
    ) -> None:
        """`summary` is that of `entries`, for a caller that has it already."""
        self.folder = folder
        self.summary = summary or Summary.of(entries)
        self.problem: str | None = None
        self._lines = 0
        self._open_logs: dict[str, BinaryIO] = {}
        with self._noting_problems():
            logs: dict[str, list[bytes]] = {LOGS: [], NOTIFICATIONS: []}
            for name, line in filter(None, map(self._line_for, entries)):
                logs[name].append(line)
            for name, lines in logs.items():
                replace_file(folder / name, b"".join(lines))
        self._write_state()

    def __call__(self, entry: Entry) -> None:
        self.summary.add(entry)
        with self._noting_problems():
            if found := self._line_for(entry):
                self._append(*found)
        if isinstance(entry.event, _MILESTONES):
            self._write_state()
        if isinstance(entry.event, events.AttemptEnded):
            while self._open_logs:
                self._open_logs.popitem()[1].close()

    def _append(self, name: str, line: bytes) -> None:
        if name not in self._open_logs:
            self._open_logs[name] = (self.folder / name).open("ab", buffering=0)
        self._open_logs[name].write(line)

    def _write_state(self) -> None:
        with self._noting_problems():
            for name, data in _state_files(self.summary, self.folder):
                replace_file(self.folder / name, data)

    def _line_for(self, entry: Entry) -> tuple[str, bytes] | None:
        if isinstance(entry.event, events.Notified):
            return NOTIFICATIONS, to_line({"at": entry.at, **notification(entry.event)})
        if line := log_line(entry.event):
            self._lines += 1
            kind, text = line
            return LOGS, to_line({"id": self._lines, "at": entry.at, "kind": kind, "text": text})
        return None

    @contextlib.contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.problem = f"Some files could not be written ({error.strerror}); resume mends them."


def _state_files(summary: Summary, folder: Path) -> Iterator[tuple[str, bytes]]:
    """The name and content of each state file that the run has by now."""
    yield "run.json", _json(state.run_json(summary, folder.name))
    yield "inputs.json", _json(state.inputs_json(summary))
    yield "episode.json", _json(state.episode_json(summary, folder.name))
    yield "memory.json", _json(state.memory_json(summary))
    yield "timeline.json", _json({"format": FORMAT, "rows": timeline(summary)})
    if summary.notes.notebook.text:
        yield "notebook.md", _text(summary.notes.notebook.text)
    if summary.notes.playbook:
        yield "playbook.md", _text(summary.notes.playbook.text)
    if summary.result:
        yield "results.json", _json(state.results_json(summary, folder.name))
        yield "results.md", _text(results_markdown(summary))
    if summary.interview:
        interview = interview_json(summary, folder.name)
        yield "interview.json", _json(interview)
        yield "interview.md", _text(interview_markdown(interview))
    if summary.overview:
        picture = folder / summary.overview.path
        yield f"final-overview{picture.suffix}", picture.read_bytes()


def _json(value: object) -> bytes:
    return _text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def _text(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
