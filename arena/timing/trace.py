"""`--trace`: the event loop and the episode on one time axis, in the JSON that Perfetto opens.

A game has some 200,000 task steps, nearly all of microseconds. Writing each would cost more than
running it, so only steps and waits long enough to delay a pause are kept.
"""

import contextlib
import json
import os
import time
from pathlib import Path
from typing import Any

import trio

from actors import events
from actors.journal.files import Entry
from actors.model.events import Replied, RequestFailed, RequestStarted
from arena.timing.tasks import name_of

TRACE = "trace.json"
MOST_BYTES = 100_000_000
SHORTEST_STEP_US = 500
SHORTEST_WAIT_US = 5000
FLUSH_US = 500_000

_ACTORS = ("player", "clock", "reader", "recorder", "model", "interview", "journal")
_OTHERS = "other tasks"
# Perfetto orders tracks by their numbers, and takes number 1 for the process itself.
_TRACKS = {name: n for n, name in enumerate(("pauses", "requests", "tools", *_ACTORS, _OTHERS), 2)}
_PROCESS = {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "arena"}}
_END = b"\n]\n"


class Trace(trio.abc.Instrument):
    """The file is a whole JSON array after every flush, so it survives a kill. Attempts append."""

    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        path = folder / TRACE
        path.touch()
        self._file = path.open("rb+", buffering=0)
        self._size = self._file.seek(0, os.SEEK_END)
        self._file.seek(max(self._size - len(_END), 0))
        if self._file.read() != _END:
            self._file.seek(0)
            self._file.truncate()
            self._size = self._file.write(b"[" + _listed([_PROCESS]) + _END)
        self._most_bytes = most_bytes
        self._epoch_us = time.time_ns() // 1000 - _now()
        self._pending = _track_names()
        self._flushed_us = self._step_began = _now()
        self._idle_since: dict[str, int] = {}  # by actor
        self._open: dict[str, tuple[str, int]] = {}  # by track, a span's name and start

    def before_task_step(self, task: trio.lowlevel.Task) -> None:
        now = self._step_began = _now()
        since = self._idle_since.get(task.name, now)
        if now - since >= SHORTEST_WAIT_US:
            self._span(task.name, _waiting_for(task), since, now, "wait")

    def after_task_step(self, task: trio.lowlevel.Task) -> None:
        now, is_actor = _now(), task.name in _ACTORS
        if is_actor:
            self._idle_since[task.name] = now
        if now - self._step_began >= SHORTEST_STEP_US:
            track, name = (task.name, "step") if is_actor else (_OTHERS, name_of(task))
            self._span(track, name, self._step_began, now, "step")
        if now - self._flushed_us >= FLUSH_US:
            self._flush()

    def watch(self, entry: Entry) -> None:
        now = _now()
        match event := entry.event:
            case RequestStarted():
                self._open["requests"] = event.kind, now
                self._flush()  # the next step may be minutes away
            case Replied() | RequestFailed():
                self._close("requests", now, failed=isinstance(event, RequestFailed))
            case events.ToolStart():
                self._open["tools"] = event.tool_name[:80], now
            case events.ToolEnd():
                self._close("tools", now, failed=event.result.is_error)
            case events.PauseConfirmed(requested=asked, confirmed=confirmed):
                # It ended with the clock's last step. The journal hears of that a little later.
                ended = self._idle_since.get("clock", now)
                began = ended - round((confirmed.real_ms - asked.real_ms) * 1000)
                ticks, presses = confirmed.tick - asked.tick, len(event.pressed)
                self._span("pauses", "pause", began, ended, "pause", ticks=ticks, presses=presses)
            case events.Progress(at=at) if at:
                counter = {"ph": "C", "name": "game", "args": {"tick": at.tick}}
                self._pending.append({**counter, "pid": 1, "ts": self._epoch_us + now})

    def close(self) -> None:
        self._flush()
        self._file.close()

    def _close(self, track: str, now: int, **details: object) -> None:
        if opened := self._open.pop(track, None):
            name, began = opened
            self._span(track, name, began, now, track, **details)

    def _span(
        self, track: str, name: str, began: int, ended: int, kind: str, **details: object
    ) -> None:
        span = {"ph": "X", "name": name, "cat": kind, "pid": 1, "tid": _TRACKS[track]}
        self._pending.append(
            {**span, "ts": self._epoch_us + began, "dur": ended - began, "args": details}
        )

    def _flush(self) -> None:
        pending, self._pending, self._flushed_us = self._pending, [], _now()
        # Past half of the limit only the episode's own spans are kept, and past all of it nothing.
        if self._size > self._most_bytes // 2:
            pending = [item for item in pending if item.get("cat") not in ("step", "wait")]
        data = b",\n" + _listed(pending) + _END
        if pending and self._size + len(data) <= self._most_bytes:
            with contextlib.suppress(OSError):
                self._file.seek(self._size - len(_END))
                self._size += self._file.write(data) - len(_END)


def _now() -> int:
    return time.perf_counter_ns() // 1000


def _track_names() -> list[dict[str, Any]]:
    return [
        {"ph": "M", "name": "thread_name", "pid": 1, "tid": number, "args": {"name": name}}
        for name, number in _TRACKS.items()
    ]


def _listed(items: list[dict[str, Any]]) -> bytes:
    """A JSON array without its brackets."""
    return json.dumps(items, separators=(",", ":"))[1:-1].encode()


def _waiting_for(task: trio.lowlevel.Task) -> str:
    names = [frame.f_code.co_qualname for frame, _ in task.iter_await_frames()]
    if "Mailbox.call" in names:
        return "wait: an answer"
    if any(name.startswith("MemoryReceiveChannel") for name in names):
        return "wait: its inbox"
    if any(name.startswith("MemorySendChannel") for name in names):
        return "wait: a full inbox"
    return "wait: a thread" if "to_thread_run_sync" in names else "wait: time or I/O"
