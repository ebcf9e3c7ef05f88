"""The [game] table, and the files that it comes down to."""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import attrs

from actors.endings import BadInput
from arena.games.retro import profile as profiles
from arena.games.retro.profile import Choices, Profile
from arena.games.retro.states import State, read_state
from scorer.milestones import Progress
from tools.fields import field


@attrs.frozen(kw_only=True)
class Settings(Choices):
    profile: Path | None = field("A profile: its file or name.", default=None, bare_names=True)
    language: str | None = field("Of the briefing; by default the profile's first.", default=None)


@attrs.frozen(kw_only=True)
class Setup:
    """All that is needed to switch the machine on."""

    profile: Profile  # with the table's choices in place of its own
    core: Path
    content: Path
    content_sha256: str
    options: dict[str, str]
    start: State | None
    start_sha256: str | None


def resolve(settings: Settings) -> Setup:
    try:
        return _setup(_merged(settings))
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be read: {error.strerror}.") from error


def _merged(settings: Settings) -> Profile:
    profile = Profile() if settings.profile is None else profiles.load(settings.profile)
    chosen = {name: getattr(settings, name) for name in attrs.fields_dict(Choices)}
    chosen["options"] = profile.options | settings.options
    return attrs.evolve(profile, **{k: v for k, v in chosen.items() if v is not None})


def _setup(profile: Profile) -> Setup:
    if profile.core is None:
        raise BadInput('Set game.core and game.content, or try game.profile = "efp".')
    if profile.content is None:
        raise BadInput("Set game.content to the file that the core is to load.")
    if profile.system and not profile.system.is_dir():
        raise BadInput(f"game.system: {profile.system} is not a folder.")
    start = profile.start_state
    return Setup(
        profile=profile,
        core=_find_core(profile.core),
        content=profile.content,
        content_sha256=_sha256(profile.content, "game.content"),
        options={name: _spelt(value) for name, value in profile.options.items()},
        start_sha256=_sha256(start, "game.start_state") if start else None,
        start=_start(start) if start else None,
    )


def _sha256(file: Path, setting: str) -> str:
    if file.exists() and not file.is_file():  # a device or a pipe may never end
        raise BadInput(f"{setting}: {file} is not a file.")
    try:
        with file.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()
    except OSError as error:
        raise BadInput(f"{setting}: {file} cannot be read: {error.strerror}.") from error


def _start(file: Path) -> State:
    """What was reached in making the state is measured afresh, from the game's memory."""
    state = read_state(file)
    return attrs.evolve(state, label=attrs.evolve(state.label, progress=Progress()))


def _spelt(value: object) -> str:
    """TOML has numbers and booleans; a core has only text."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _find_core(core: Path) -> Path:
    if core.is_absolute():
        if not core.is_file():
            raise BadInput(f"game.core: there is no file {core}.")
        return core
    suffix = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
    stem = core.name.casefold().removesuffix("_libretro")
    name = f"{stem}_libretro.{suffix}"
    folders = list(_core_folders())
    for folder in folders:
        if (folder / name).is_file():
            return (folder / name).absolute()
    raise BadInput(
        f"The core {name} is in none of these folders: {', '.join(map(str, folders))}. "
        f"Get it with RetroArch's Core Downloader (Debian and Ubuntu may have it as "
        f"libretro-{stem}), or set game.core to its file."
    )


def _core_folders() -> Iterator[Path]:
    """Where RetroArch and the system's packages put cores."""
    if named := os.environ.get("LIBRETRO_DIRECTORY"):
        yield Path(named)
    if sys.platform == "win32":
        yield Path("C:/RetroArch-Win64/cores")
        yield Path.home() / "AppData/Roaming/RetroArch/cores"
    elif sys.platform == "darwin":
        yield Path.home() / "Library/Application Support/RetroArch/cores"
    else:
        yield Path.home() / ".config/retroarch/cores"
        yield Path.home() / ".var/app/org.libretro.RetroArch/config/retroarch/cores"
        yield Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "", "libretro")
        yield Path("/usr/lib64/libretro")
        yield Path("/usr/lib/libretro")
