"""The game under Proton: a Linux process, with the Windows modules mapped into it."""

import contextlib
import ctypes
import errno
import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

import psutil

from arena.games.crusader.memory.space import Unreadable
from arena.games.crusader.system import (
    APP_ID,
    LAUNCH_URL,
    PROGRAM,
    USER_DATA,
    Module,
    Process,
    Window,
    x11,
)
from arena.games.crusader.system.common import Running, as_os_error

NOT_ALLOWED = (
    "Linux does not let this program read the game's memory. On most systems the cause is Yama,"
    " and `sudo sysctl kernel.yama.ptrace_scope=0` allows it until the next boot. That lets any"
    " program of yours read any other, so it is your decision."
)


class _Span(ctypes.Structure):
    _fields_ = (("address", ctypes.c_void_p), ("size", ctypes.c_size_t))


# PyDLL keeps the interpreter's lock: to wait for it after each of these microsecond calls would
# stretch a copy over so long that the game had always changed in between.
_readv = ctypes.PyDLL(None, use_errno=True).process_vm_readv
_readv.argtypes = (ctypes.c_int, *(ctypes.POINTER(_Span), ctypes.c_ulong) * 2, ctypes.c_ulong)
_readv.restype = ctypes.c_ssize_t


def read_memory(pid: int, address: int, size: int) -> bytes:
    buffer = ctypes.create_string_buffer(size)
    if _readv(pid, _Span(ctypes.addressof(buffer), size), 1, _Span(address, size), 1, 0) == size:
        return buffer.raw
    if ctypes.set_errno(0) == errno.EPERM:
        raise PermissionError(NOT_ALLOWED)
    raise Unreadable(f"nothing is mapped at {address:#x}")


class ProtonProcess(Running):
    def read(self, address: int, size: int) -> bytes:
        return read_memory(self._process.pid, address, size)

    def module(self, name: str) -> Module | None:
        # Wine maps only a module's header from its file. The sections after it have no name.
        for line in Path(f"/proc/{self._process.pid}/maps").read_bytes().splitlines():
            span, _, offset, _, _, *file = line.split(maxsplit=5)
            if (
                file
                and file[0].lower().endswith(f"/{name.lower()}".encode())
                and not int(offset, 16)
            ):
                return Module(int(span.partition(b"-")[0], 16), Path(os.fsdecode(file[0])))
        return None

    def user_data(self) -> Path:
        default = Path.home() / f".local/share/Steam/steamapps/compatdata/{APP_ID}"
        with as_os_error():
            compatdata = self._process.environ().get("STEAM_COMPAT_DATA_PATH", default)
        return Path(compatdata, "pfx/drive_c/users/steamuser", USER_DATA)

    def close(self) -> None:
        """Nothing is held open."""


class Proton:
    def launch(self) -> None:
        program = shutil.which("steam") or shutil.which("xdg-open")
        if program is None:
            raise OSError("Steam is not installed: neither steam nor xdg-open is on the PATH.")
        # Steam must outlive us, and a Ctrl-C meant for us must not reach it.
        subprocess.Popen(
            [program, LAUNCH_URL],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def processes(self) -> list[Process]:
        found: list[Process] = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                # Steam's and Proton's wrappers name the program too, but only as an argument.
                program = PureWindowsPath(next(iter(process.cmdline()), "")).name
                if program == PROGRAM and process.uids().real == os.getuid():
                    found.append(ProtonProcess(process))
        return found

    def window(self, process: Process) -> Window | None:
        return x11.find(process.identity[0])
