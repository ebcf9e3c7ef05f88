"""What the two systems do alike."""

import contextlib
from collections.abc import Iterator

import psutil

Rectangle = tuple[int, int, int, int]  # left, top, right, bottom

SLIVER = 8  # desktops keep invisible helper windows of a few pixels on top of everything


def covers(other: Rectangle, game: Rectangle) -> bool:
    width = min(other[2], game[2]) - max(other[0], game[0])
    height = min(other[3], game[3]) - max(other[1], game[1])
    return min(width, height) > SLIVER


def fits(game: Rectangle, screen: Rectangle) -> bool:
    return all(screen[i] <= game[i] and game[i + 2] <= screen[i + 2] for i in (0, 1))


@contextlib.contextmanager
def as_os_error() -> Iterator[None]:
    try:
        yield
    except psutil.Error as error:
        raise OSError(f"the game's process cannot be examined: {error}") from error


class Running:
    def __init__(self, process: psutil.Process) -> None:
        self._process = process
        self.identity = process.pid, process.create_time()

    def alive(self) -> bool:
        try:
            return self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False

    def memory_used(self) -> int:
        with as_os_error():
            return self._process.memory_info().rss

    def end(self, *, force: bool) -> None:
        with as_os_error(), contextlib.suppress(psutil.NoSuchProcess):
            if force:
                self._process.kill()
            else:
                self._process.terminate()
