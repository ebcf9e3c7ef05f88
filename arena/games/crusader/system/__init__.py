"""The few calls that differ between Windows and Linux. Everything above them is shared.

These calls block, and raise OSError when the system refuses.
"""

import sys
from pathlib import Path
from typing import Protocol

import attrs

from actors.game import Pixels

APP_ID = 3024040
LAUNCH_URL = f"steam://rungameid/{APP_ID}"
TITLE = "Stronghold Crusader Definitive Edition"
PROGRAM = f"{TITLE}.exe"
ENGINE = "CrusaderDE.dll"
MONO = "mono-2.0-bdwgc.dll"
USER_DATA = Path("AppData", "LocalLow", "Firefly Studios", TITLE)  # in a Windows user's folder

Identity = tuple[int, float]  # a process's id and start time, which together are never used again


@attrs.frozen
class Module:
    base: int
    path: Path


class Process(Protocol):
    @property
    def identity(self) -> Identity: ...

    def alive(self) -> bool: ...

    def module(self, name: str) -> Module | None: ...

    def read(self, address: int, size: int) -> bytes:
        """All of these bytes. Raises Unreadable if they are not there."""

    def user_data(self) -> Path:
        """The folder of settings.cfg and Saves."""

    def memory_used(self) -> int: ...

    def end(self, *, force: bool) -> None: ...

    def close(self) -> None: ...


class Window(Protocol):
    """Points are pixels from the top left of the window's own area."""

    def size(self) -> tuple[int, int]: ...

    def obstacle(self) -> str | None:
        """Why the window is not in front and uncovered. Other windows' titles are private."""

    def bring_to_front(self) -> None: ...

    def grab(self) -> Pixels: ...

    def move(self, x: int, y: int) -> None: ...

    def button(self, button: int, down: bool) -> None: ...

    def wheel(self, notches: int) -> None: ...

    def key(self, name: str, down: bool) -> None: ...

    def close(self) -> None: ...


class System(Protocol):
    def launch(self) -> None: ...

    def processes(self) -> list[Process]:
        """Every running copy of the game."""

    def window(self, process: Process) -> Window | None:
        """None until the process has exactly one."""


def this_system() -> System:
    if sys.platform == "win32":
        from arena.games.crusader.system.windows import Windows

        return Windows()
    if sys.platform == "linux":
        from arena.games.crusader.system.proton import Proton

        return Proton()
    raise OSError('The retail game runs on Windows, or on Linux with Proton. Try kind = "town".')
