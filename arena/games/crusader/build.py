"""A build of the game, as one data file. A game update is one more file in `builds/`."""

import hashlib
import re
from pathlib import Path

import attrs

from actors.endings import BadInput
from arena.textfiles import read_tables, read_text
from tools.fields import FieldError, field, parse

BUILDS = Path(__file__).parent / "builds"
_BYTES = r"[0-9A-Fa-f]{2}( [0-9A-Fa-f]{2})*"
_SHA256 = r"[0-9A-Fa-f]{64}"


@attrs.frozen
class Hashes:
    program: str = field(pattern=_SHA256)
    mono: str = field(pattern=_SHA256)
    engine: str = field(pattern=_SHA256)
    scripts: str = field(pattern=_SHA256)

    def differences(self, other: "Hashes") -> list[str]:
        """Case is no difference: PowerShell prints hashes in capitals."""
        ours, theirs = attrs.asdict(self), attrs.asdict(other)
        return [name for name in ours if ours[name].lower() != theirs[name].lower()]


@attrs.frozen(kw_only=True)
class MonoLayout:
    list_load: str = field(pattern=_BYTES)
    assembly_name: int
    assembly_image: int
    image_classes: int
    table_size: int
    table_buckets: int
    class_kind: int
    class_parent: int
    class_image: int
    class_name: int
    class_namespace: int
    class_vtable_size: int
    class_fields: int
    class_runtime_info: int
    class_field_count: int
    class_next: int
    vtable_slots: int


@attrs.frozen(kw_only=True)
class EngineLayout:
    signature_at: int
    signature: str = field(pattern=_BYTES)
    tick: int
    network_mode: int
    signpost_radius: int
    rows: int
    on_map: int
    logic: int
    ground: int
    organism: int
    structure: int
    height: int
    occupancy: int
    buildings: int
    buildings_end: int


@attrs.frozen(kw_only=True)
class RecordLayout:
    size: int = field(least=2, most=0x4000)
    state: int
    type: int
    owner: int
    x: int
    y: int
    side: int
    stored: int
    good: int
    making: int
    making_next: int

    def __attrs_post_init__(self) -> None:
        for name, offset in self.offsets.items():
            if not 0 <= offset <= self.size - 2:
                raise FieldError(f"building.{name} lies outside a record of {self.size} bytes.")

    @property
    def offsets(self) -> dict[str, int]:
        return {name: offset for name, offset in attrs.asdict(self).items() if name != "size"}


@attrs.frozen
class Build:
    name: str
    hashes: Hashes
    mono: MonoLayout
    engine: EngineLayout
    building: RecordLayout


def load(path: Path) -> Build:
    try:
        return parse(Build, read_tables(path))
    except FieldError as error:
        raise BadInput(f"The build file {path} cannot be used: {error}") from error


def known_files(own: Path | None = None) -> list[Path]:
    """The user's own file, and then ours, which are named by their numbers, newest first."""
    numbered = (path for path in BUILDS.glob("*.toml") if path.stem.isdecimal())
    ours = sorted(numbered, key=lambda path: int(path.stem), reverse=True)
    return [own, *ours] if own else ours


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def draft(model: Path, hashes: Hashes, rows: int | None) -> str:
    """The text of `model` for another build: with its hashes, and its row table if found."""
    values = {"name": '"draft"'} | {key: f'"{sha}"' for key, sha in attrs.asdict(hashes).items()}
    if rows is not None:
        values["rows"] = f"0x{rows:X}"
    text = read_text(model)  # edited as text, so that its comments stay
    for key, value in values.items():
        assignment = rf"""(?im)^(\s*["']?{key}["']?\s*=\s*)("[^"]*"|'[^']*'|\w+)"""
        text = re.sub(assignment, rf"\g<1>{value}", text)
    return (
        f"# Drafted by `arena doctor` from build {load(model).name!r}. Addresses move between "
        "builds:\n# name this file in game.build_file, and mend it until `arena doctor` passes.\n"
        + text
    )
