"""The game's process on Windows, through a handle that can only read."""

import contextlib
import ctypes
import os
import sys
from pathlib import Path

import psutil
import pymem

from arena.games.crusader.memory.space import Unreadable
from arena.games.crusader.system import (
    LAUNCH_URL,
    PROGRAM,
    USER_DATA,
    Module,
    Process,
    Window,
    win32,
)
from arena.games.crusader.system.common import Running

assert sys.platform == "win32"

READ_ONLY = 0x0410  # PROCESS_VM_READ | PROCESS_QUERY_INFORMATION; pymem's default asks for all
_LONGEST_PATH = 32_768


class WindowsProcess(Running):
    _handle: int | None = None

    def read(self, address: int, size: int) -> bytes:
        try:
            return bytes(pymem.memory.read_bytes(self._open(), address, size)) if size else b""
        except pymem.exception.WinAPIError as error:
            raise Unreadable(f"nothing is mapped at {address:#x}") from error

    def module(self, name: str) -> Module | None:
        # pymem's own `filename` cannot spell a path outside the system's code page.
        path, handle = ctypes.create_unicode_buffer(_LONGEST_PATH), ctypes.c_void_p(self._open())
        for module in pymem.process.enum_process_module(self._open()):
            base = ctypes.c_void_p(module.lpBaseOfDll)
            found = ctypes.windll.psapi.GetModuleFileNameExW(handle, base, path, len(path))
            if found and Path(path.value).name.lower() == name.lower():
                return Module(module.lpBaseOfDll, Path(path.value))
        return None

    def user_data(self) -> Path:
        return Path.home() / USER_DATA

    def close(self) -> None:
        if self._handle:
            pymem.process.close_handle(self._handle)
            self._handle = None

    def _open(self) -> int:
        if not self._handle:
            pid = self._process.pid
            self._handle = pymem.process.open(pid, debug=False, process_access=READ_ONLY)
        if not self._handle:
            raise PermissionError(
                "Windows does not let this program read the game's memory."
                " Start Steam as an ordinary user, not as administrator."
            )
        return self._handle


class Windows:
    def launch(self) -> None:
        try:
            os.startfile(LAUNCH_URL)
        except OSError as error:
            raise OSError("Steam is not installed: Windows cannot open steam:// links.") from error

    def processes(self) -> list[Process]:
        found: list[Process] = []
        for pid, name in win32.program_names().items():
            if name.lower() == PROGRAM.lower():
                with contextlib.suppress(psutil.NoSuchProcess):
                    found.append(WindowsProcess(psutil.Process(pid)))
        return found

    def window(self, process: Process) -> Window | None:
        handle = win32.find(process.identity[0])
        return win32.Win32Window(handle) if handle else None
