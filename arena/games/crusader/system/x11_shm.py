"""Pixels through shared memory (MIT-SHM), which python-xlib lacks.

Through the socket, a 1920 x 1080 frame takes longer than everything else in a screenshot. That way
is left for a server that runs as another user or in another container.
"""

import ctypes
from typing import Any

import numpy as np
from Xlib import X, error
from Xlib.display import Display
from Xlib.protocol import rq

from actors.game import Pixels

_PRIVATE, _OWNER_ONLY, _REMOVE = 0, 0o600, 0
_CAPACITY = 7680 * 4320 * 4  # pages that are never written cost nothing

_WHOLE_PIXELS: dict[str, Any] = {"format": X.ZPixmap, "plane_mask": 0xFFFF_FFFF}

_libc = ctypes.CDLL(None, use_errno=True)
_libc.shmget.argtypes = (ctypes.c_int, ctypes.c_size_t, ctypes.c_int)
_libc.shmat.restype = ctypes.c_ssize_t


class _Attach(rq.Request):
    _request = rq.Struct(
        *(rq.Card8("opcode"), rq.Opcode(1), rq.RequestLength()),
        *(rq.Card32("segment"), rq.Card32("memory"), rq.Bool("read_only"), rq.Pad(3)),
    )


class _GetImage(rq.ReplyRequest):
    _request = rq.Struct(
        *(rq.Card8("opcode"), rq.Opcode(4), rq.RequestLength(), rq.Drawable("drawable")),
        *(rq.Pad(4), rq.Card16("width"), rq.Card16("height"), rq.Card32("plane_mask")),
        *(rq.Card8("format"), rq.Pad(3), rq.Card32("segment"), rq.Pad(4)),
    )
    _reply = rq.Struct(
        rq.ReplyCode(),
        rq.Card8("depth"),
        rq.Card16("sequence_number"),
        rq.ReplyLength(),
        rq.Pad(24),
    )


class Capturer:
    def __init__(self, display: Display) -> None:
        memory = _libc.shmget(_PRIVATE, _CAPACITY, _OWNER_ONLY)
        self._address = _libc.shmat(memory, None, 0)
        # Marked for removal at once, it goes with the last process to hold it, however that ends.
        _libc.shmctl(memory, _REMOVE, None)
        self._segment = _share(display, memory) if self._address != -1 else None

    def read(self, drawable: Any, width: int, height: int) -> Pixels:
        if self._segment:
            request = self._segment | _WHOLE_PIXELS
            reply = _GetImage(**request, drawable=drawable, width=width, height=height)
            raw = memoryview((ctypes.c_uint8 * (width * height * 4)).from_address(self._address))
        else:
            reply = drawable.get_image(0, 0, width, height, **_WHOLE_PIXELS)
            raw = reply.data
        if reply.depth not in (24, 32):
            raise OSError(f"the screen has {reply.depth} bits a pixel: set it to 24")
        return np.frombuffer(raw, np.uint8).reshape(height, width, 4).copy()

    def close(self) -> None:
        _libc.shmdt(ctypes.c_void_p(self._address))


def _share(display: Display, memory: int) -> dict[str, Any] | None:
    """What names the memory in a request. None if the server cannot reach it."""
    if (extension := display.query_extension("MIT-SHM")) is None:
        return None
    segment = {
        "display": display.display,
        "opcode": extension.major_opcode,
        "segment": display.display.allocate_resource_id(),
    }
    refusal = error.CatchError()
    _Attach(**segment, onerror=refusal, memory=memory, read_only=False)
    display.sync()
    return None if refusal.get_error() else segment
