"""A saved state: a zip file, so that damage is found by us and not by a core that crashes on it."""

import io
import json
import os
import sys
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

import attrs
import cattrs

from actors.endings import BadInput
from scorer.milestones import Progress

FORMAT = 1
MOST_BYTES = 1 << 30
_DEVICES = {"CON", "PRN", "AUX", "NUL", *(f"{p}{n}" for p in ("COM", "LPT") for n in range(1, 10))}


@attrs.frozen(kw_only=True)
class Label:
    format: int = FORMAT
    core: str  # its name and version
    content_sha256: str
    progress: Progress


@attrs.frozen
class State:
    label: Label
    machine: bytes = attrs.field(repr=False)  # the core's own
    files: dict[str, bytes] = attrs.field(repr=False)  # that the game has written, such as saves


def packed(state: State) -> bytes:
    parts = {
        "state.json": json.dumps(attrs.asdict(state.label) | {"files": [*state.files]}).encode(),
        "machine": state.machine,
        # By number, since a DOS name need not be text that a zip can hold.
        **{f"file{index}": data for index, data in enumerate(state.files.values())},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unpacked(data: bytes, called: str = "The state") -> State:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise BadInput(f"{called} is damaged, or holds more than {MOST_BYTES >> 20} MB.")
            listed = json.loads(_member(archive, "state.json"))
            label, names = cattrs.structure(listed, Label), map(str, listed["files"])
            files = {name: _member(archive, f"file{index}") for index, name in enumerate(names)}
            state = State(label, _member(archive, "machine"), files)
        strays = [name for name in files if not _stays_inside(name)]
    except (
        zipfile.BadZipFile,
        zlib.error,
        cattrs.BaseValidationError,
        EOFError,
        KeyError,
        OSError,
        RuntimeError,  # a flipped bit can claim a password or an unknown compression
        TypeError,
        ValueError,
    ) as error:
        raise BadInput(f"{called} is damaged, or was not saved by Arena ({error}).") from error
    if label.format != FORMAT:
        raise BadInput(f"{called} has format {label.format}, and this version reads {FORMAT}.")
    if strays:
        raise BadInput(f"{called} holds a file from outside the game's folder.")
    return state


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than its stated size is unpacked, which zipfile promises only for deflate."""
    part = archive.getinfo(name)
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} has another compression")
    with archive.open(part) as file:
        return file.read(part.file_size + 1)  # on to its end, where the checksum is tested


def _stays_inside(name: str) -> bool:
    """By Windows' rules, which are the stricter: they know both slashes, and drives."""
    path = PureWindowsPath(name)
    # Windows drops a name's last dots and spaces, so more than ".." may lead upwards.
    plain = all(part.strip(". ") for part in path.parts) and b"\0" not in os.fsencode(name)
    device = sys.platform == "win32" and path.name.partition(".")[0].upper() in _DEVICES
    return bool(path.parts) and plain and not path.anchor and not device


def read_state(file: Path) -> State:
    if file.stat().st_size > MOST_BYTES:
        raise BadInput(f"The state {file} is over {MOST_BYTES >> 20} MB, so it is not one.")
    return unpacked(file.read_bytes(), f"The state {file}")
