"""The journal on disk: events.jsonl, replay.jsonl and images/. Appended to, never rewritten."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import attrs

from actors.endings import BadInput, Cause, Ended
from actors.events import Event, FinalObservation, RunStarted
from actors.journal.codec import Json, decode, number
from tools.content import Picture
from tools.fields import MISSHAPEN

FORMAT = 1
EVENTS, REPLAY = "events.jsonl", "replay.jsonl"
MOST_LINE_BYTES = 64 * 2**20


@attrs.frozen
class Entry:
    at: int  # Unix ms
    event: Event


def to_line(data: Json) -> bytes:
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    # Half of a surrogate pair, from a model, becomes its JSON escape.
    return text.encode(errors="backslashreplace") + b"\n"


def read_lines(path: Path) -> Iterator[tuple[int, Json]]:
    """Each whole line with its number. A last line that a kill cut short was never acted on."""
    try:
        with path.open("rb") as file:
            for place, line in enumerate(iter(lambda: file.readline(MOST_LINE_BYTES), b""), 1):
                if line.isspace():
                    continue
                try:
                    data = json.loads(line)
                    if not isinstance(data, dict):
                        raise ValueError("not an object")
                except (ValueError, RecursionError) as error:
                    if not line.endswith(b"\n") and len(line) < MOST_LINE_BYTES:
                        return
                    raise BadInput(f"{path} is damaged at line {place}: {error}") from None
                yield place, data
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def read_entries(folder: Path) -> Iterator[Entry]:
    """The journal, whose first event is always `RunStarted`."""
    path, seen = folder / EVENTS, set[type[Event]]()
    for place, line in read_lines(path):
        try:
            if not seen and (found := line["event"]["format"]) != FORMAT:
                raise BadInput(f"{folder} has format {found}. Upgrade Arena to open it.")
            entry = Entry(number(line["at"], int), decode(line["event"]))
            if bool(seen) == isinstance(entry.event, RunStarted):
                raise ValueError("a run starts once, on its first line")
            if isinstance(entry.event, FinalObservation) and FinalObservation in seen:
                raise ValueError("a run has only one result")
        except MISSHAPEN as error:
            raise BadInput(f"{path} is damaged at line {place}: {error}") from None
        seen.add(type(entry.event))
        yield entry
    if not seen:
        raise BadInput(f"{path} is empty.")


def load_picture(folder: Path, picture: Picture) -> Picture:
    return attrs.evolve(picture, data=(folder / picture.path).read_bytes())


def need_picture(folder: Path, picture: Picture) -> Picture:
    """Load one that an episode cannot go on without."""
    try:
        return load_picture(folder, picture)
    except OSError as error:
        detail = f"The conversation needs {error.filename}, which cannot be read: {error.strerror}."
        raise Ended(Cause.DISK, detail) from None


def replace_file(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, never a part."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


class JournalFiles:
    """Every method blocks, and may raise `OSError`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsynced: list[Path] = []
        (folder / "images").mkdir(exist_ok=True)
        self._events = _open_at_last_whole_line(folder / EVENTS)
        self._replay = _open_at_last_whole_line(folder / REPLAY)

    def add_event(self, line: bytes, pictures: list[Picture]) -> None:
        for picture in pictures:
            path = self._folder / picture.path
            if picture.data and not path.exists():
                replace_file(path, picture.data)
                self._unsynced.append(path)
        self._replay.flush()  # so that no event is on disk ahead of its inputs
        self._events.write(line)
        self._events.flush()

    def add_move(self, line: bytes) -> None:
        self._replay.write(line)

    @property
    def has_new_pictures(self) -> bool:
        return bool(self._unsynced)

    def sync_pictures(self) -> None:
        while self._unsynced:
            with self._unsynced.pop().open("rb+") as image:
                os.fsync(image.fileno())

    def sync(self) -> None:
        """The inputs are left out: a replay can make them again from the replies."""
        self.sync_pictures()
        os.fsync(self._events.fileno())

    def close(self) -> None:
        with self._events, self._replay:
            self._replay.flush()
            os.fsync(self._replay.fileno())
            self.sync()


def _open_at_last_whole_line(path: Path) -> BinaryIO:
    file = path.open("ab+")
    file.seek(0)
    end, last = 0, b"\n"
    for last in file:
        end += len(last)
    if not last.endswith(b"\n"):
        try:
            json.loads(last)
            file.write(b"\n")  # `read_lines` took it as whole, so it stays
        except (ValueError, RecursionError):
            file.truncate(end - len(last))
    return file
