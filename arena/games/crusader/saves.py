"""Loading the start save, and saving the end without harm to any save of the user's."""

import contextlib
import itertools
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

import trio

from actors.endings import Cause, Ended
from actors.game import Unavailable
from arena.games.crusader import menus
from arena.games.crusader.attach import blocking, lost
from arena.games.crusader.build import hash_file
from arena.games.crusader.device import ANSWER_SECONDS, CrusaderDevice
from arena.games.crusader.memory.reader import State
from tools.crusader.facts.layout import Hotkey
from tools.crusader.facts.maps import MapFacts
from tools.fields import nearest

log = logging.getLogger(__name__)

LOAD_TRIES, LOAD_SECONDS = 3, 60
SAVE_TRIES, SAVE_SECONDS = 2, 15


def find_save(folder: Path, name: str) -> Path:
    """The file of this save, if the load dialog's search would find it and no other."""
    saves = {path.stem: path for path in sorted(folder.glob("*.sav"))}
    matches = [stem for stem in saves if name.casefold() in stem.casefold()]
    exact = [stem for stem in matches if stem.casefold() == name.casefold()]
    if not exact:
        hint = nearest(name, saves) if 0 < len(saves) <= 200 else ""
        raise lost(
            f'There is no save "{name}" in {folder}. Make it as docs/crusader.md describes, or '
            f"name yours in game.save. {hint}".strip()
        )
    if others := [stem for stem in matches if stem != exact[0]]:
        raise lost(
            f'A search for "{name}" also finds the save "{others[0]}", so the wrong one might be '
            "loaded. Rename one of them."
        )
    return saves[exact[0]]


async def load(device: CrusaderDevice, name: str) -> State:
    """From the main menu. The game that it leaves is running."""
    screen, searched = device.screen, False
    reason = "(no load dialog was seen)"
    for _ in range(LOAD_TRIES):
        if not await menus.shows(screen, menus.is_load_dialog, 0):
            searched = False
            if not await menus.open_load_dialog(screen):
                break
        await menus.choose_save(screen, name, again=searched)
        searched = True
        state = await _await_map(device)
        if isinstance(state, State):
            return state
        faults = (f"{name}: {fault}" for name, fault in device.reader.managed.faults.items())
        reason = f"({'; '.join([state.reason, *faults])})"
    raise lost(
        f'The save "{name}" could not be loaded {reason}. '
        "Set the game's interface scale to its default, and run `arena doctor`."
    )


async def _await_map(device: CrusaderDevice) -> State | Unavailable:
    managed, end = device.reader.managed, trio.current_time() + LOAD_SECONDS
    while True:
        if managed.faults:
            await blocking(managed.bind)
        state = device.look()
        if isinstance(state, State) and managed.faults:
            state = Unavailable("some of the game's classes cannot be read")
        if isinstance(state, State) or trio.current_time() >= end:
            return state
        await trio.sleep(0.1)


def check_map(state: State, facts: MapFacts, save: str) -> None:
    if not is_map(state.reading.map_name, facts):
        raise lost(
            f'The save "{save}" is on the map "{state.reading.map_name}", not "{facts.title}". '
            "Change game.map or game.save."
        )
    if state.reading.camera is None:
        raise lost("The camera cannot be read. Make the save with the map not rotated.")


def is_map(name: str, facts: MapFacts) -> bool:
    return name.strip().casefold() == facts.title.casefold()


@contextlib.contextmanager
def protected(save: Path) -> Iterator[None]:
    """The save dialog opens holding this save's name, so a slip there would overwrite it.

    The copy is a file, so that it is still there if we are killed at the wrong moment.
    """
    try:
        digest = hash_file(save)
        backup = save.with_name(f"{save.name}.{digest[:8]}.arena-backup")
        shutil.copy2(save, backup)
    except OSError as error:
        raise Ended(Cause.DISK, f"Cannot make a spare copy of {save}: {error.strerror}.") from error
    try:
        yield
    finally:
        if save.exists() and hash_file(save) == digest:
            backup.unlink()
        else:
            backup.replace(save)
            log.warning('The game wrote over the save "%s", so it was put back.', save.stem)


def unused_name(folder: Path, map_name: str) -> str:
    """Short, since every key is a chance of a slip; and never part of a start save's name."""
    taken = {path.stem.casefold() for path in folder.glob("*.sav")}
    names = (f"arena {map_name} {number:03}" for number in itertools.count(1))
    return next(name for name in names if name not in taken)


async def save(device: CrusaderDevice, loaded: Path, map_name: str) -> str | None:
    """Save the paused game under a new name, and return that. None if no such file appeared."""
    name = unused_name(loaded.parent, map_name)
    for _ in range(SAVE_TRIES):
        if not await _open_options(device):
            break
        await menus.save_as(device.screen, name, max(len(loaded.stem), menus.LONGEST_NAME))
        # Both dialogs close when the file is complete.
        closed = await device.until(lambda state: not state.in_menu, SAVE_SECONDS)
        with trio.move_on_after(SAVE_SECONDS if closed else 0.1):
            await _written(loaded.with_name(f"{name}.sav"))
            return name
    return None


async def _open_options(device: CrusaderDevice) -> bool:
    for _ in range(3):  # Escape first closes whatever else is open
        await device.press(Hotkey.MENU)
        if await device.until(lambda state: state.in_menu, ANSWER_SECONDS):
            await trio.sleep(1)  # it fades in
            return True
    return False


async def _written(path: Path) -> None:
    """Return once the file is there and has stopped growing."""
    before = 0
    while True:
        size = 0
        with contextlib.suppress(OSError):
            size = (await trio.Path(path).stat()).st_size
        if size and size == before:
            return
        before = size
        await trio.sleep(0.5)
