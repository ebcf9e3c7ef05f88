"""The private copy that a core works on, so that the user's own files are never written to."""

import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from actors.endings import BadInput

# Content of these kinds is of no use without the files beside it.
NEEDS_ITS_FOLDER = {".bat", ".com", ".exe", ".conf", ".cue", ".ccd", ".gdi", ".m3u", ".toc"}
MOST_FILES = 20_000
MOST_BYTES = 4 << 30


class Disk:
    def __init__(self, root: Path, content: Path, system: Path | None) -> None:
        self._root = root
        self.content = root / "game" / content.name
        self.system, self.saves = root / "system", root / "saves"
        for folder in (self.content.parent, self.system, self.saves):
            folder.mkdir(parents=True)
        if content.suffix.lower() in NEEDS_ITS_FOLDER:
            _copy(content.parent, self.content.parent)
        else:
            shutil.copyfile(content, self.content)
        if system:
            _copy(system, self.system)
        self._pristine = self._stamps()

    def written(self) -> dict[str, bytes]:
        """Every file that is not as the user gave it."""
        return {
            name: (self._root / name).read_bytes()
            for name, stamp in self._stamps().items()
            if stamp != self._pristine.get(name)
        }

    def write(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_bytes(data)
            self._pristine.pop(name, None)

    def _stamps(self) -> dict[str, tuple[int, int]]:
        stats = {file.relative_to(self._root): file.stat() for file in _files(self._root)}
        return {name.as_posix(): (stat.st_size, stat.st_mtime_ns) for name, stat in stats.items()}


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".")]  # such as .git
        yield from (file for name in names if (file := Path(parent, name)).is_file())


def _copy(source: Path, target: Path) -> None:
    files, size = [], 0
    for file in _files(source):
        files.append(file)
        size += file.stat().st_size
        if len(files) > MOST_FILES or size > MOST_BYTES:
            raise BadInput(
                f"The core works on a copy of {source}, which holds more than {MOST_FILES:,} "
                f"files or {MOST_BYTES >> 30} GB. Give the game a folder of its own."
            )
    for file in files:
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)  # the bytes alone: a link or a read-only flag must not carry
