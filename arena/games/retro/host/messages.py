"""What passes between the harness and a core's process: a request, then its reply."""

import pickle
import struct
from pathlib import Path
from typing import Any, Generic, TypeVar

import attrs

from arena.games.retro.host.pixels import Format
from scorer.milestones import Chart, Progress
from tools.keys.screen import Frame

T = TypeVar("T")

HEADER = struct.Struct("<I")  # the length of the pickle that follows
PICTURE_FILE = "picture"  # mapped by both processes


def encoded(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body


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
