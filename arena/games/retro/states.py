"""A saved state: a zip file, so that damage is found by us and not by a core that crashes on it."""

import io
import json
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

import attrs
import cattrs

from actors.endings import BadInput
from scorer.milestones import Progress

FORMAT = 1
MOST_BYTES = 1 << 30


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
            listed = json.loads(archive.read("state.json"))
            label = cattrs.structure(listed, Label)
            files = {str(name): archive.read(f"file{i}") for i, name in enumerate(listed["files"])}
            state = State(label, archive.read("machine"), files)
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
    # Windows' rules are the stricter: they know both slashes, and drives.
    for path in map(PureWindowsPath, files):
        if path.anchor or ".." in path.parts or not path.parts or "\0" in str(path):
            raise BadInput(f"{called} holds a file from outside the game's folder.")
    return state


def read_state(file: Path) -> State:
    try:
        return unpacked(file.read_bytes(), f"The state {file}")
    except OSError as error:
        raise BadInput(f"The state {file} cannot be read: {error.strerror}.") from error
