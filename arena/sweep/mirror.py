"""Copying an episode's folder between machines while it grows."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import attrs

from actors.journal.files import EVENTS, REPLAY

PIECE_BYTES = 4 * 2**20
_RESULT = "results.json"


@attrs.frozen
class Piece:
    path: str  # within the folder
    offset: int
    data: bytes | None  # None if the file has gone
    appends: bool = False  # to a journal that the other side has; or else part of a whole new file
    last: bool = True


class Mirror:
    """Remembers what the other side has. At any moment, that is a record that can be resumed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._journal_bytes: dict[Path, int] = {}
        self._stamps: dict[Path, tuple[int, int]] = {}

    def changes(self, *, everything: bool) -> Iterator[Piece]:
        """Until a run has its result, all but its journal and images can wait for `everything`."""
        for events in sorted(self._folder.glob(f"[!.]*/{EVENTS}")):
            run = events.parent
            # Read first and sent last, so that no event arrives ahead of its images and inputs.
            news = list(self._new_lines(events))
            whole = everything or (run / _RESULT).exists()
            for path in sorted(run.rglob("*") if whole else run.glob("images/*")):
                if path.name not in (EVENTS, REPLAY) and not path.name.startswith("."):
                    with contextlib.suppress(FileNotFoundError):  # it was a temporary one
                        yield from self._if_changed(path)
            if (run / REPLAY).exists():
                yield from self._new_lines(run / REPLAY)
            yield from news
        if everything:
            for path in [path for path in self._stamps if not path.exists()]:
                del self._stamps[path]
                yield Piece(self._name(path), 0, None)

    def receive(self, piece: Piece) -> None:
        path = self._folder.joinpath(*PurePosixPath(piece.path).parts)
        if not path.resolve().is_relative_to(self._folder.resolve()):
            raise OSError(f"{piece.path} lies outside the episode's folder")
        if piece.data is None:
            path.unlink(missing_ok=True)
            return
        target = path if piece.appends else path.with_name(f".{path.name}.part")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with target.open("ab") as file:
            file.truncate(piece.offset)  # past this there is at most a line that a kill cut short
            file.write(piece.data)
            file.flush()
            os.fsync(file.fileno())
        if piece.last:
            target.replace(path)
            self._journal_bytes[path] = piece.offset + len(piece.data)
            self._stamps[path] = _stamp(path)

    def _new_lines(self, journal: Path) -> Iterator[Piece]:
        start = self._journal_bytes.get(journal, 0)
        with journal.open("rb") as file:
            file.seek(start)
            data = file.read()
        if lines := data[: data.rfind(b"\n") + 1]:
            self._journal_bytes[journal] = start + len(lines)
            yield from self._pieces(journal, start, lines)

    def _if_changed(self, path: Path) -> Iterator[Piece]:
        if path.is_file() and (stamp := _stamp(path)) != self._stamps.get(path):
            self._stamps[path] = stamp
            yield from self._pieces(path, 0, path.read_bytes())

    def _pieces(self, path: Path, start: int, data: bytes) -> Iterator[Piece]:
        name = self._name(path)
        for at in range(0, max(len(data), 1), PIECE_BYTES):
            end = at + PIECE_BYTES
            yield Piece(name, start + at, data[at:end], appends=start > 0, last=end >= len(data))

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()


def _stamp(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_size, found.st_mtime_ns
