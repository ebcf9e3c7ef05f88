"""Making, finding and locking a run's folder."""

import contextlib
import re
import shutil
import stat
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import filelock

from actors.endings import BadInput
from actors.events import RunStarted
from actors.journal.codec import encode
from actors.journal.files import EVENTS, Entry, to_line

LOCK = ".lock"


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9.]+", "-", text.lower())[:60].strip("-.") or "run"


def time_stamp() -> str:
    return datetime.now(UTC).strftime("%Y%m%dT%H%M%S")


def create_run_folder(
    parent: Path,
    started: RunStarted,
    earlier: Sequence[Entry] = (),
    furnish: Callable[[Path], None] = lambda folder: None,
) -> Path:
    """A folder appears with its journal begun, or not at all, so it can always be resumed."""
    player = started.config.get("model", {}).get("id") or started.player
    folder = parent / f"{slug(f'{started.title} {player}')}-{time_stamp()}-{started.id[:8]}"
    unfinished = parent / f".{folder.name}"
    entries = (Entry(time.time_ns() // 1_000_000, started), *earlier)
    try:
        unfinished.mkdir(mode=0o700, parents=True)
        with (unfinished / EVENTS).open("wb") as file:
            file.writelines(to_line({"at": e.at, "event": encode(e.event)}) for e in entries)
        furnish(unfinished)
        unfinished.rename(folder)
    except OSError as error:
        shutil.rmtree(unfinished, ignore_errors=True)
        raise BadInput(f"Cannot make a run's folder in {parent}: {error.strerror}.") from None
    return folder.resolve()


def require_run(folder: Path) -> None:
    """Refuse what is not a run, and a stranger's folder that leads outside itself."""
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder.")
    if not (folder / EVENTS).exists():
        journals = [*folder.glob(f"*/{EVENTS}")] or [*folder.glob(f"*/*/{EVENTS}")]
        hint = f" Did you mean {max(journals).parent}?" if journals else ""
        raise BadInput(f"{folder} is not a run's folder: it has no {EVENTS}.{hint}")
    require_plain_files(folder)


def require_plain_files(folder: Path) -> None:
    for path in folder.rglob("*"):
        require_plain(path)


def require_plain(path: Path) -> None:
    """A link leads out of the folder, and a pipe or a device may never end."""
    with contextlib.suppress(FileNotFoundError):  # a run that is playing has temporary files
        if stat.S_IFMT(path.lstat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
            raise BadInput(f"{path} is a link or a device, which a run's folder never holds.")


def runs_under(folder: Path) -> list[Path]:
    """Every run in a folder, at any depth; or the folder itself."""
    found = (path.parent for path in folder.rglob(EVENTS))
    return sorted(run for run in found if run == folder or not run.name.startswith("."))


def runs_in(folders: Sequence[Path]) -> list[Path]:
    """The same for a command's arguments, each of which must hold a run. None is listed twice."""
    found: list[Path] = []
    for folder in folders:
        if not folder.is_dir():
            raise BadInput(f"{folder} is not a folder.")
        if not (runs := runs_under(folder.resolve())):
            raise BadInput(f"{folder} holds no run: it is no run, series, sweep or dataset.")
        found += runs
    return list(dict.fromkeys(found))


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock of a process that is killed."""
    lock = filelock.FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise BadInput(f"Another process is playing {folder}.") from None
    except OSError as error:
        raise BadInput(f"Cannot write in {folder}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
