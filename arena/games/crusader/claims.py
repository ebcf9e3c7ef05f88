"""A run's claim on an open game: a file in its folder, by which a resume knows that game again."""

import contextlib
import json
from pathlib import Path

import attrs
import cattrs
import psutil

from actors.endings import Cause, Ended
from actors.journal.files import replace_file
from arena.games.crusader.memory.reader import State, World
from arena.games.crusader.system import Identity, Process
from arena.games.crusader.system.common import Running
from tools.fields import MISSHAPEN

FILE = "crusader.json"
MOST_BYTES = 100_000


@attrs.frozen(kw_only=True)
class Claim:
    format: int = 1
    process: Identity
    world: World
    first_tick: int  # the game's own count at tick 0 of the budget
    lost_by: Identity | None = None  # the Arena whose attempt ended as `game_lost`

    @property
    def just_lost(self) -> bool:
        """Only a series or a sweep tries again in the same process, and it does so at once."""
        return self.lost_by == _this_arena()


def find(folder: Path, process: Process | None) -> Claim | None:
    """None unless `process` is the game that this run played."""
    try:
        with (folder / FILE).open("rb") as file:
            claim = cattrs.structure(json.loads(file.read(MOST_BYTES)), Claim)
    except (OSError, cattrs.BaseValidationError, *MISSHAPEN):
        return None
    return claim if process and claim.process == process.identity else None


def stake(folder: Path, process: Process, first: State) -> None:
    claim = Claim(process=process.identity, world=first.world, first_tick=first.reading.tick)
    try:
        _write(folder, claim)
    except OSError as error:
        raise Ended(Cause.DISK, f"Cannot write {folder / FILE}: {error.strerror}.") from error


def note_lost(folder: Path, process: Process) -> None:
    if claim := find(folder, process):
        with contextlib.suppress(OSError):  # then the game is only left open
            _write(folder, attrs.evolve(claim, lost_by=_this_arena()))


def _write(folder: Path, claim: Claim) -> None:
    replace_file(folder / FILE, json.dumps(attrs.asdict(claim)).encode())


def _this_arena() -> Identity:
    return Running(psutil.Process()).identity
