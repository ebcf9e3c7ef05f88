"""The game's life in one attempt: launch and load, or find it again; then save and close."""

import contextlib
import functools
import importlib
import logging
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import attrs

from actors.endings import Cause, Ended, Spoiled, as_ended
from arena.games.crusader import attach, claims, menus, saves
from arena.games.crusader.attach import blocking, lost
from arena.games.crusader.claims import Claim
from arena.games.crusader.device import CrusaderDevice, look
from arena.games.crusader.memory.reader import State
from arena.games.crusader.screen import Screen
from arena.games.crusader.settings import CrusaderSettings
from arena.games.crusader.system import Process, System
from tools.controls import Moment

log = logging.getLogger(__name__)

LOGO_SECONDS = 120
IN_USE = (
    "The game is open, and not at its main menu. Close it or quit to that menu, and try again; or, "
    "if it belongs to a stopped run, resume that. Arena ends no game that somebody may be playing."
)
NO_REPLAY = "This run cannot go on, because the game does not replay. Start a new episode."
NO_MAIN_MENU = (
    "The game's main menu was not recognised. Set the interface scale to its default, and turn "
    "off HDR and anything else that changes the game's colours."
)


@attrs.define
class Life:
    settings: CrusaderSettings
    system: Callable[[], System]
    device: CrusaderDevice | None = None  # of the latest attempt

    @contextlib.asynccontextmanager
    async def open(
        self, folder: Path | None, moment: Moment | None
    ) -> AsyncIterator[CrusaderDevice]:
        """A run that may be resumed leaves the game open; one that is decided saves and closes."""
        async with contextlib.AsyncExitStack() as stack:
            stack.enter_context(attach.sole_use())
            stack.enter_context(awake())
            system = await blocking(self.system)
            # The tools import this on first use, which would leave a running game unwatched.
            await blocking(lambda: importlib.import_module("scipy.ndimage"))
            tick = moment.tick if moment else 0
            self.device = device = await self._take_game(stack, system, folder, tick)
            try:
                yield device
                if folder:
                    await self._save(device)
            except BaseException as error:
                await _leave_open(device, folder, error)
                raise
            await attach.close_game(device.process)

    async def _take_game(
        self, stack: contextlib.AsyncExitStack, system: System, folder: Path | None, tick: int
    ) -> CrusaderDevice:
        process = await attach.running_process(system)
        if folder is None:
            return await self._begin(stack, system, process)
        # Even at tick 0: a run that stopped before play began left a game too.
        if process and (claim := claims.find(folder, process)):
            return await self._rejoin(stack, system, process, claim, tick)
        if tick:
            raise lost(f"The game that this run played has been closed. {NO_REPLAY}")
        device = await self._begin(stack, system, process)
        device.on_first_pause = functools.partial(claims.stake, folder, device.process)
        return device

    async def _begin(
        self, stack: contextlib.AsyncExitStack, system: System, found: Process | None
    ) -> CrusaderDevice:
        process = found or await attach.launch(system)
        ours_to_close = found is None
        try:
            screen = await open_screen(stack, system, process)
            if found is None and not await menus.skip_to_main_menu(screen, LOGO_SECONDS):
                raise lost(NO_MAIN_MENU)
            device = await self._connect(process, screen)
            await require_main_menu(device)
            stack.enter_context(saves.protected(await start_save(process, self.settings)))
            ours_to_close = True
            await load_start(device, self.settings)
        except BaseException:
            if ours_to_close:  # it may be running, and holds nothing that is worth keeping
                await attach.close_game(process)
            raise
        return device

    async def _rejoin(
        self,
        stack: contextlib.AsyncExitStack,
        system: System,
        process: Process,
        claim: Claim,
        tick: int,
    ) -> CrusaderDevice:
        """Take up the run's own game, if it is still paused at `tick`, where the record ends."""
        device = await self._connect(process, await open_screen(stack, system, process))
        state = await device.until(lambda state: True, 5)
        if state is None or state.world != claim.world:
            raise lost(f"The game is no longer on this run's map, or cannot be read. {NO_REPLAY}")
        played = state.reading.tick - claim.first_tick
        if played == tick and state.paused:
            stack.enter_context(saves.protected(await start_save(process, self.settings)))
            await device.hurry(False)
            return device
        # It is in the way of the next episode. Later on, somebody might have gone on playing it.
        if claim.just_lost and played >= tick and not state.in_menu:
            await attach.close_game(process)
        raise lost(
            f"The game has run on: it is at tick {played:,}, and the record ends at {tick:,}. "
            f"{NO_REPLAY}"
        )

    async def _connect(self, process: Process, screen: Screen) -> CrusaderDevice:
        installed = await attach.examine(process)
        build = attach.known_build(installed, self.settings.build_file)
        reader = await attach.open_reader(process, installed, build)
        await blocking(reader.engine.check_addresses)
        look(process, reader)  # refuses a multiplayer game
        bindings = await attach.read_bindings(process)
        return CrusaderDevice(process=process, reader=reader, screen=screen, bindings=bindings)

    async def _save(self, device: CrusaderDevice) -> None:
        """The score is on disk by now, so a failure here ends nothing."""
        try:
            loaded = await start_save(device.process, self.settings)
            if not await saves.save(device, loaded, self.settings.map):
                log.warning("The finished game could not be saved. The score is not affected.")
        except Ended as ended:
            log.warning("The finished game was not saved. The score is not affected. %s", ended)


async def _leave_open(device: CrusaderDevice, folder: Path | None, error: BaseException) -> None:
    """So that the run can be resumed."""
    await device.screen.release_all()
    ended = as_ended(error) if isinstance(error, Exception) else None
    # Left alone, a stalled game would take all of the machine's memory.
    if device.stall.stalled or isinstance(ended, Spoiled):
        await attach.close_game(device.process)
    elif folder and ended and ended.ending.cause is Cause.GAME_LOST:
        claims.note_lost(folder, device.process)


async def open_screen(stack: contextlib.AsyncExitStack, system: System, process: Process) -> Screen:
    stack.callback(process.close)
    screen = await attach.find_screen(system, process)
    stack.callback(screen.close)
    return screen


async def require_main_menu(device: CrusaderDevice) -> None:
    in_a_map = isinstance(device.look(), State)
    if in_a_map or not await menus.shows(device.screen, menus.is_main_menu, 3):
        raise lost(IN_USE)


async def start_save(process: Process, settings: CrusaderSettings) -> Path:
    return await blocking(
        lambda: saves.find_save(process.user_data() / "Saves", settings.save_name)
    )


async def load_start(device: CrusaderDevice, settings: CrusaderSettings) -> None:
    saves.check_map(
        await saves.load(device, settings.save_name), settings.facts, settings.save_name
    )
    await blocking(device.reader.engine.check_rows)
    await device.hurry(False)


def awake() -> contextlib.AbstractContextManager[object]:
    """Hours of play without a touch of the real mouse would blank the screen, and then lock it."""
    from wakepy import keep  # late: it is slow to import

    return keep.presenting(on_fail="pass")
