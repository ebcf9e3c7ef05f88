"""A profile: all that is known of one game, as data."""

from pathlib import Path
from typing import Any, Literal

import attrs

from actors.endings import BadInput
from actors.game import Handbook
from arena.textfiles import read_tables, read_text
from scorer.milestones import Chart
from tools.fields import FieldError, field, nearest, parse

SHIPPED = Path(__file__).parent / "profiles"
PROFILE_FILE = "profile.toml"


@attrs.frozen(kw_only=True)
class Choices:
    """What both a profile and the [game] table can say. The table has the last word."""

    core: Path | None = field("A libretro core: its file or name.", default=None, bare_names=True)
    content: Path | None = field("The file that the core loads.", default=None)
    system: Path | None = field("A folder of BIOS files, if the core needs any.", default=None)
    start_state: Path | None = field("A state saved in `arena serve`.", default=None)
    clock: Literal["stepped", "free"] | None = field(default=None)
    input: Literal["keyboard", "joypad"] | None = field(default=None)
    seconds: float | None = field("Game time.", default=None, least=1, most=100_000)
    scale: int | None = field("Enlarges screenshots.", default=None, least=1, most=6)
    options: dict[str, Any] = field("The core's options.", default=attrs.Factory(dict))


@attrs.frozen
class BriefingFiles:
    controls: Path
    manual: Path | None = None

    def read(self) -> Handbook:
        if not (controls := read_text(self.controls).strip()):
            raise BadInput(f"The briefing {self.controls} is empty.")
        return Handbook(controls, read_text(self.manual).strip() if self.manual else "")


@attrs.frozen(kw_only=True)
class Profile(Choices):
    title: str | None = None
    fps: float | None = field("If not what the core reports.", default=None, least=1, most=1000)
    boot_frames: int = field("Run before play begins.", default=60, least=1, most=5000)
    replays: bool | None = None  # None goes by the core
    keys: dict[str, str] = attrs.Factory(dict)  # the ones that matter, with what each does
    briefing: dict[str, BriefingFiles] = attrs.Factory(dict)  # by language
    headline: tuple[str, ...] = ()  # the values to show while it runs
    memory: Chart = Chart()


def load(profile: Path) -> Profile:
    """From a file, from a folder that holds one, or by the name of one that we ship."""
    if not profile.is_absolute():
        shipped = sorted(path.parent.name for path in SHIPPED.glob(f"*/{PROFILE_FILE}"))
        if (name := profile.name.casefold()) not in shipped:
            raise BadInput(f'There is no profile "{profile}". {nearest(name, shipped)}')
        profile = SHIPPED / name
    file = profile / PROFILE_FILE if profile.is_dir() else profile
    if not (tables := read_tables(file)):
        raise BadInput(f"The profile {file} is empty.")
    try:
        loaded = parse(Profile, tables, folder=file.parent)
    except FieldError as error:
        raise BadInput(f"{file}: {error}") from error
    faults = [
        *loaded.memory.faults(),
        *(
            f'The headline shows "{name}", which is not a value.'
            for name in loaded.headline
            if name not in loaded.memory.values
        ),
    ]
    if faults:
        raise BadInput(f"{file}: {' '.join(faults)}")
    return loaded
