"""From nothing to the game's process, window, build and key bindings. `doctor` takes these too."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import attrs
import filelock
import trio

from actors.endings import Cause, Ended
from arena.cache import cache_folder
from arena.games.crusader import build as builds
from arena.games.crusader.build import Build, Hashes
from arena.games.crusader.keys import Bindings
from arena.games.crusader.memory.reader import Reader
from arena.games.crusader.memory.space import Space, Unreadable
from arena.games.crusader.screen import Screen
from arena.games.crusader.system import ENGINE, MONO, PROGRAM, Module, Process, System

T = TypeVar("T")

LAUNCH_SECONDS = 180
CLOSE_SECONDS = 60
RELAUNCH_SECONDS = 60  # Steam ignores a launch for a while after the game has closed


def lost(detail: str) -> Ended:
    return Ended(Cause.GAME_LOST, detail)


async def blocking(call: Callable[[], T]) -> T:
    try:
        return await trio.to_thread.run_sync(call)
    except OSError as error:
        raise lost(str(error)) from error
    except Unreadable as error:
        raise lost(f"The game's memory is not as its build file says: {error}.") from error


async def _awaited(find: Callable[[], T | None], seconds: float) -> T | None:
    end = trio.current_time() + seconds
    while (found := await blocking(find)) is None:
        if trio.current_time() >= end:
            break
        await trio.sleep(0.5)
    return found


@contextlib.contextmanager
def sole_use() -> Iterator[None]:
    """There is one game on a desktop, so there can be one player."""
    lock = filelock.FileLock(cache_folder("crusader.lock"), blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise lost("Another run is playing the game. In a sweep, set workers = 1.") from None
    try:
        yield
    finally:
        lock.release()


def _only_process(system: System) -> Process | None:
    found = system.processes()
    if len(found) > 1:
        raise OSError(f"{len(found)} copies of the game are running. Close them all.")
    return next(iter(found), None)


async def running_process(system: System) -> Process | None:
    return await blocking(lambda: _only_process(system))


async def launch(system: System) -> Process:
    for _ in range(LAUNCH_SECONDS // RELAUNCH_SECONDS):
        await blocking(system.launch)
        if process := await _awaited(lambda: _only_process(system), RELAUNCH_SECONDS):
            return process
    raise lost(
        f"Steam did not start the game within {LAUNCH_SECONDS} s. Sign in to Steam, let it finish "
        "any update, and see that the game starts from there."
    )


async def find_screen(system: System, process: Process) -> Screen:
    window = await _awaited(_while_alive(process, lambda: system.window(process)), LAUNCH_SECONDS)
    if window is None:
        raise lost(f"The game showed no window within {LAUNCH_SECONDS} s.")
    return Screen(window)


def _while_alive(process: Process, find: Callable[[], T]) -> Callable[[], T]:
    def guarded() -> T:
        if not process.alive():
            raise OSError("The game closed while it was starting.")
        return find()

    return guarded


@attrs.frozen
class Installed:
    mono: Module
    engine: Module
    hashes: Hashes


async def examine(process: Process) -> Installed:
    async def module(name: str) -> Module:
        if found := await _awaited(_while_alive(process, lambda: process.module(name)), 30):
            return found
        raise lost(f"The game has not loaded {name}. Let Steam verify the game's files.")

    mono, engine = await module(MONO), await module(ENGINE)
    data = engine.path.parents[2]
    files = (data.parent / PROGRAM, mono.path, engine.path, data / "Managed/Assembly-CSharp.dll")
    return Installed(mono, engine, await blocking(lambda: Hashes(*map(builds.hash_file, files))))


def known_build(installed: Installed, own_file: Path | None) -> Build:
    candidates = [builds.load(path) for path in builds.known_files(own_file)]
    for build in candidates:
        if not build.hashes.differences(installed.hashes):
            return build
    differing = ", ".join(candidates[0].hashes.differences(installed.hashes))
    raise lost(
        f"This build of the game is not known: its {differing} differ from build "
        f"{candidates[0].name}. Remove any mods. If the game was updated, `arena doctor` drafts "
        "a file for game.build_file."
    )


async def open_reader(process: Process, installed: Installed, build: Build) -> Reader:
    def opened() -> Reader:
        reader = Reader(Space(process.read), build, installed.mono.base, installed.engine.base)
        reader.managed.bind()
        return reader

    return await blocking(opened)


async def read_bindings(process: Process) -> Bindings:
    """A game that has never written its settings has the default keys."""
    path = await blocking(process.user_data) / "settings.cfg"
    if not path.exists():
        return Bindings()
    bindings = Bindings.parse(await blocking(lambda: path.read_text("utf-8-sig", "replace")))
    if bindings.missing:
        raise lost(
            f"These actions have no key that Arena can press: {', '.join(bindings.missing)}. "
            "In the game's options, give each a key, or choose the modern preset."
        )
    return bindings


async def close_game(process: Process) -> None:
    with trio.move_on_after(CLOSE_SECONDS + 15, shield=True):
        for force, seconds in ((False, CLOSE_SECONDS), (True, 10)):
            with contextlib.suppress(OSError):
                process.end(force=force)
            if await _awaited(lambda: None if process.alive() else True, seconds):
                return
