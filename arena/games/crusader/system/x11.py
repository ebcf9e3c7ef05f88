"""The game's window on Xorg or Xwayland.

Input is addressed to the window and frames come from its own pixmap, so neither can involve
another window. Xwayland has no other way: its root window holds no picture.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any, ParamSpec, TypeVar

from Xlib import XK, X, error
from Xlib.display import Display
from Xlib.ext import composite
from Xlib.protocol import event

from actors.game import Pixels
from arena.games.crusader.keys import KEYS
from arena.games.crusader.system import APP_ID
from arena.games.crusader.system.common import Rectangle, covers, fits
from arena.games.crusader.system.x11_shm import Capturer

P = ParamSpec("P")
T = TypeVar("T")

WINDOW_CLASS = f"steam_app_{APP_ID}"
_MASKS = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask}
_WHEEL_UP, _WHEEL_DOWN = 4, 5
_FROM_PAGER = 2  # window managers grant the focus to a pager, where they may refuse a program


def _translated(call: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(call)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return call(*args, **kwargs)
        except error.DisplayError as failure:
            raise OSError(f"No X display is available. Set DISPLAY. ({failure})") from failure
        except (error.XError, error.ConnectionClosedError) as failure:
            raise OSError(f"the game's window is gone ({type(failure).__name__})") from failure

    return wrapper


@_translated
def find(pid: int) -> "X11Window | None":
    display = Display()
    found = list(_windows_of(display, display.screen().root, pid, depth=3))
    if len(found) == 1:
        return X11Window(display, found[0])
    display.close()
    return None


def _windows_of(display: Display, parent: Any, pid: int, depth: int) -> Iterator[Any]:
    for window in parent.query_tree().children:
        with contextlib.suppress(error.XError):  # any window may close while we look at it
            if window.get_attributes().map_state != X.IsViewable:
                continue
            if WINDOW_CLASS in (window.get_wm_class() or ()):
                if _number(display, window, "_NET_WM_PID") == pid:
                    yield window
            elif depth:
                yield from _windows_of(display, window, pid, depth - 1)


def _number(display: Display, window: Any, name: str) -> int | None:
    found = window.get_full_property(display.get_atom(name), X.AnyPropertyType)
    return int(found.value[0]) if found and len(found.value) else None


class X11Window:
    def __init__(self, display: Display, window: Any) -> None:
        self._display, self._window, self._root = display, window, display.screen().root
        if not display.has_extension("Composite"):
            raise OSError("The X server lacks the Composite extension. Turn that on.")
        self._pointer = (0, 0)
        self._state = 0  # the modifiers and buttons that we hold down
        self._capturer = Capturer(display)
        # Never shown: a change to one of its properties tells us the server's time.
        self._clock = self._root.create_window(
            0, 0, 1, 1, 0, 0, X.InputOnly, event_mask=X.PropertyChangeMask
        )
        display.set_error_handler(lambda *_: None)  # the next request that has a reply fails too
        window.composite_redirect_window(composite.RedirectAutomatic)

    @_translated
    def size(self) -> tuple[int, int]:
        geometry = self._window.get_geometry()
        return geometry.width, geometry.height

    @_translated
    def obstacle(self) -> str | None:
        if self._window.get_attributes().map_state != X.IsViewable:
            return "the game's window is minimised"
        if _number(self._display, self._root, "_NET_ACTIVE_WINDOW") != self._window.id:
            return "another window has the focus"
        own = self._rectangle(self._window)
        if not fits(own, self._rectangle(self._root)):
            return "part of the game's window is off the screen"
        for other in self._above():
            with contextlib.suppress(error.XError):
                attributes = other.get_attributes()
                shown = attributes.map_state == X.IsViewable and attributes.win_class != X.InputOnly
                if shown and covers(self._rectangle(other), own):
                    program = (other.get_wm_class() or ("another program",))[-1]
                    return f"a window of {program} covers the game"
        return None

    @_translated
    def bring_to_front(self) -> None:
        request = event.ClientMessage(
            window=self._window,
            client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [_FROM_PAGER, self._time(), 0, 0, 0]),
        )
        self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    @_translated
    def grab(self) -> Pixels:
        size, pixmap = self.size(), self._window.composite_name_window_pixmap()
        try:
            return self._capturer.read(pixmap, *size)
        finally:
            pixmap.free()

    def move(self, x: int, y: int) -> None:
        self._pointer = x, y
        self._send(event.MotionNotify, X.PointerMotionMask, 0)

    def button(self, button: int, down: bool) -> None:
        if down:
            self._send(event.ButtonPress, X.ButtonPressMask, button)
        else:
            self._send(event.ButtonRelease, X.ButtonReleaseMask, button)
        self._hold(X.Button1Mask << button - 1, down)

    def wheel(self, notches: int) -> None:
        for down in (True, False) * abs(notches):
            self.button(_WHEEL_UP if notches > 0 else _WHEEL_DOWN, down)

    def key(self, name: str, down: bool) -> None:
        code = self._display.keysym_to_keycode(XK.string_to_keysym(KEYS[name].x11))
        if not code:
            raise OSError(f'the keyboard layout has no key "{name}": switch to a Latin one')
        if down:
            self._send(event.KeyPress, X.KeyPressMask, code)
        else:
            self._send(event.KeyRelease, X.KeyReleaseMask, code)
        self._hold(_MASKS.get(name, 0), down)

    def close(self) -> None:
        with contextlib.suppress(error.ConnectionClosedError):
            self._display.close()
        self._capturer.close()

    def _hold(self, mask: int, down: bool) -> None:
        self._state = self._state | mask if down else self._state & ~mask

    @_translated
    def _send(self, kind: Any, mask: int, detail: int) -> None:
        x, y = self._pointer
        on_screen = self._root.translate_coords(self._window, x, y)
        message = kind(
            detail=detail,
            time=self._time(),
            root=self._root,
            window=self._window,
            child=X.NONE,
            root_x=on_screen.x,
            root_y=on_screen.y,
            event_x=x,
            event_y=y,
            state=self._state,
            same_screen=1,
        )
        self._window.send_event(message, mask)
        self._display.sync()

    def _time(self) -> int:
        """Wine takes an event with an old time for a repeat."""
        name = self._display.get_atom("WM_NAME")
        self._clock.change_text_property(name, self._display.get_atom("STRING"), "")
        while (notice := self._display.next_event()).type != X.PropertyNotify:
            pass
        return int(notice.time)

    def _rectangle(self, window: Any) -> Rectangle:
        geometry, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return corner.x, corner.y, corner.x + geometry.width, corner.y + geometry.height

    def _above(self) -> list[Any]:
        """The top-level windows that are stacked over the game's, or over its frame."""
        top = self._window
        while (parent := top.query_tree().parent) != self._root:
            top = parent
        stack = list(self._root.query_tree().children)
        return stack[stack.index(top) + 1 :] if top in stack else []
