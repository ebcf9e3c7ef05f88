"""The game's window on Windows. Input and capture act on the whole desktop, so check first."""

import ctypes
import sys
from collections.abc import Iterator
from ctypes import wintypes

import mss
import numpy as np
import pydirectinput
import pymem

from actors.game import Pixels
from arena.games.crusader.keys import KEYS
from arena.games.crusader.system import TITLE
from arena.games.crusader.system.common import Rectangle, covers, fits
from tools.inputs import LEFT

assert sys.platform == "win32"

user32 = ctypes.WinDLL("user32")
dwmapi = ctypes.WinDLL("dwmapi")

_PER_MONITOR_DPI = -4
_WINDOW_ABOVE, _TOP_LEVEL, _RESTORE = 3, 2, 9
_VISIBLE_FRAME, _CLOAKED = 9, 14
_DESKTOP_METRICS = (76, 77, 78, 79)  # left, top, width and height over all monitors
_MOUSE, _KEYBOARD, _WHEEL, _NOTCH = 0, 1, 0x0800, 120
_MOST_WINDOWS = 10_000

# Otherwise Windows scales every coordinate that it gives us, on a display set above 100%.
user32.SetProcessDpiAwarenessContext(ctypes.c_void_p(_PER_MONITOR_DPI))
pydirectinput.PAUSE = 0  # the clock times every hold
pydirectinput.FAILSAFE = False  # it would refuse even to release a key


def program_names() -> dict[int, str]:
    """By process id."""
    return {
        entry.th32ProcessID: entry.szExeFile.decode("mbcs", "replace")
        for entry in pymem.process.list_processes()
    }


def find(pid: int) -> int | None:
    found, handle = [], 0
    while handle := user32.FindWindowExW(0, handle, None, TITLE):
        if _owner(handle) == pid and user32.IsWindowVisible(handle):
            found.append(handle)
    return found[0] if len(found) == 1 else None


class Win32Window:
    def __init__(self, handle: int) -> None:
        self._handle = handle
        self._pointer = (1, 1)

    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self._area()
        return right - left, bottom - top

    def obstacle(self) -> str | None:
        own = self._area()
        if user32.IsIconic(self._handle):
            return "the game's window is minimised"
        if user32.GetForegroundWindow() != self._handle:
            return "another window has the focus"
        left, top, width, height = map(user32.GetSystemMetrics, _DESKTOP_METRICS)
        if not fits(own, (left, top, left + width, top + height)):
            return "part of the game's window is off the screen"
        for other in self._above():
            if _shown(other) and covers(_frame(other), own):
                program = program_names().get(_owner(other), "another program")
                return f"a window of {program} covers the game"
        return None

    def bring_to_front(self) -> None:
        if user32.IsIconic(self._handle):
            user32.ShowWindow(self._handle, _RESTORE)
        # Only the program that made the last input may give the focus away. An empty one counts.
        _inject(_MOUSE, mi=pydirectinput.MouseInput())
        user32.SetForegroundWindow(self._handle)

    def grab(self) -> Pixels:
        try:
            # An MSS belongs to the thread that made it, and we are called from any.
            with mss.MSS() as screen:
                shot = screen.grab(self._area())
        except mss.ScreenShotError as error:
            raise OSError(f"the screen cannot be captured: {error}") from error
        return np.frombuffer(shot.raw, np.uint8).reshape(shot.height, shot.width, 4)

    def move(self, x: int, y: int) -> None:
        self._pointer = x, y
        left, top, _, _ = self._area()
        pydirectinput.moveTo(left + x, top + y)

    def button(self, button: int, down: bool) -> None:
        name = pydirectinput.LEFT if button == LEFT else pydirectinput.RIGHT
        if not down:
            pydirectinput.mouseUp(button=name)
        elif self._aim():
            pydirectinput.mouseDown(button=name)

    def wheel(self, notches: int) -> None:
        if self._aim():
            _inject(_MOUSE, mi=pydirectinput.MouseInput(0, 0, notches * _NOTCH, _WHEEL))

    def key(self, name: str, down: bool) -> None:
        # pydirectinput's own table assumes a US layout, and loses keys such as Home.
        code = KEYS[name]
        virtual = code.windows or user32.VkKeyScanW(ord(name)) & 0xFF
        flags = pydirectinput.KEYEVENTF_SCANCODE
        flags |= pydirectinput.KEYEVENTF_EXTENDEDKEY if code.extended else 0
        flags |= 0 if down else pydirectinput.KEYEVENTF_KEYUP
        scan = user32.MapVirtualKeyW(virtual, pydirectinput.MAPVK_VK_TO_VSC)
        _inject(_KEYBOARD, ki=pydirectinput.KeyBdInput(virtual, scan, flags))

    def close(self) -> None:
        """Nothing is held open."""

    def _aim(self) -> bool:
        """Put the pointer back, in case the user moved it. False if it is not over the game."""
        self.move(*self._pointer)
        under = user32.WindowFromPoint(wintypes.POINT(*pydirectinput.position()))
        return bool(user32.GetAncestor(under, _TOP_LEVEL) == self._handle)

    def _area(self) -> Rectangle:
        size, corner = wintypes.RECT(), wintypes.POINT()
        if not user32.GetClientRect(self._handle, ctypes.byref(size)):
            raise OSError("the game's window is gone")
        user32.ClientToScreen(self._handle, ctypes.byref(corner))
        return corner.x, corner.y, corner.x + size.right, corner.y + size.bottom

    def _above(self) -> Iterator[int]:
        handle = self._handle
        for _ in range(_MOST_WINDOWS):  # the order may change as we walk it, and lead in a circle
            if not (handle := user32.GetWindow(handle, _WINDOW_ABOVE)):
                return
            yield handle


def _inject(kind: int, **event: object) -> None:
    message = pydirectinput.Input(kind, pydirectinput.Input_I(**event))
    pydirectinput.SendInput(1, ctypes.byref(message), ctypes.sizeof(message))


def _owner(handle: int) -> int:
    pid = wintypes.DWORD()
    user32.GetWindowThreadProcessId(handle, ctypes.byref(pid))
    return pid.value


def _shown(handle: int) -> bool:
    if not user32.IsWindowVisible(handle):
        return False
    cloaked = wintypes.DWORD()  # as on another virtual desktop: "visible", but not drawn
    dwmapi.DwmGetWindowAttribute(handle, _CLOAKED, ctypes.byref(cloaked), ctypes.sizeof(cloaked))
    return not cloaked.value


def _frame(handle: int) -> Rectangle:
    """Without the invisible border, which reaches onto the next monitor."""
    box = wintypes.RECT()
    if dwmapi.DwmGetWindowAttribute(handle, _VISIBLE_FRAME, ctypes.byref(box), ctypes.sizeof(box)):
        user32.GetWindowRect(handle, ctypes.byref(box))
    return box.left, box.top, box.right, box.bottom
