"""What passes between the harness and a core's process: a request, then its reply."""

import pickle
import struct
from pathlib import Path
from typing import Any, Generic, TypeVar

import attrs
import xxhash

from arena.games.retro.host.pixels import Format
from scorer.milestones import Chart, Progress
from tools.keys.screen import Frame

T = TypeVar("T")

PICTURE_FILE = "picture"  # mapped by both processes

# A core shares its process's memory and files, so a faulty one can write anything to the pipe. The
# header gives the pickle's length twice, so that none is waited for in vain, and then its hash.
_HEADER = struct.Struct("<IIQ")
_MARK = 0xA5E7_A5E7  # the second length is XORed with this


def encoded(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return _HEADER.pack(len(body), len(body) ^ _MARK, xxhash.xxh3_64_intdigest(body)) + body


class Garbled(Exception):
    """The pipe holds something that is not a message. The argument is how that begins."""


class Inflow:
    """Cuts the bytes from a pipe into messages."""

    def __init__(self) -> None:
        self._bytes = bytearray()

    def add(self, more: bytes | bytearray) -> None:
        self._bytes += more

    def take(self) -> Any:
        """The next message, or None if it is not all here yet."""
        if len(self._bytes) < _HEADER.size:
            return None
        length, marked_length, digest = _HEADER.unpack_from(self._bytes)
        if length ^ _MARK != marked_length:
            raise Garbled(bytes(self._bytes[:40]))
        if len(self._bytes) < (end := _HEADER.size + length):
            return None
        body = self._bytes[_HEADER.size : end]
        if xxhash.xxh3_64_intdigest(body) != digest:
            raise Garbled(bytes(body[:40]))
        del self._bytes[:end]
        return pickle.loads(body)


class Refused(Exception):
    """The core would not do it, and is none the worse."""


class Request(Generic[T]):
    """A request whose answer is a `T`."""


@attrs.frozen
class About:
    name: str
    build: str  # the name and the version
    input: str
    fps: float
    choices: dict[str, tuple[str, ...]]  # the values of each option


@attrs.frozen(kw_only=True)
class Boot(Request[About]):
    """The first request. The frames that it runs come before `tick`."""

    core: Path
    content: Path
    system: Path
    saves: Path
    options: dict[str, str]
    input: str | None  # "keyboard" or "joypad"; None leaves it to the core
    chart: Chart
    boot_frames: int
    state: bytes | None
    saved_by: str | None  # the build that wrote it
    progress: Progress
    tick: int


@attrs.frozen
class RunTo(Request[None]):
    tick: int


@attrs.frozen
class RunFreely(Request[None]):
    """Start to run at the core's own rate, or go on doing so."""


@attrs.frozen
class SetKey(Request[None]):
    code: int
    down: bool
    frames: int | None = None  # after which it comes up by itself


@attrs.frozen
class SharePicture(Request[Format]):
    """Copy the picture to the shared memory."""


@attrs.frozen
class DrainSound(Request[tuple[int, bytes]]):
    """The sample rate and the samples."""


@attrs.frozen
class Save(Request[tuple[bytes, Progress]]):
    pass


@attrs.frozen
class HashMemory(Request[bytes]):
    pass


@attrs.frozen
class Reply:
    answer: Any  # or a Refused
    tick: int
    size: tuple[int, int]
    frames: list[Frame]  # since the last reply
    progress: Progress | None  # if it has changed
