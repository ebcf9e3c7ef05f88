"""For `arena doctor`: every assumption about the game, in the order that play relies on them."""

import contextlib
from collections.abc import Awaitable, Callable
from pathlib import Path

import attrs

from actors.endings import Ended
from actors.findings import Finding, Tell
from actors.game import Game, Unavailable
from arena.games.crusader import attach, life, menus, saves
from arena.games.crusader import build as builds
from arena.games.crusader.attach import Installed, blocking, lost
from arena.games.crusader.device import CrusaderDevice, look
from arena.games.crusader.doctor.trial import try_playing
from arena.games.crusader.memory.classes import CLASSES
from arena.games.crusader.memory.reader import Reader, State
from arena.games.crusader.screen import Screen
from arena.games.crusader.settings import CrusaderSettings
from arena.games.crusader.system import Process, System
from scorer.reading import Reading
from tools.crusader.facts.layout import HEIGHT, WIDTH

DRAFT = "crusader-build.toml"
BY_HAND = "Load any map in the game yourself, and run `arena doctor` again."


async def check_game(
    game: Game[Reading],
    settings: CrusaderSettings,
    system: Callable[[], System],
    drafts: Path,
    tell: Tell,
) -> None:
    examination = _Examination(game, settings, drafts, tell)
    try:
        async with contextlib.AsyncExitStack() as stack:
            stack.enter_context(attach.sole_use())
            await examination.run(stack, await blocking(system))
    except Ended as ended:
        tell(Finding(examination.subject, False, str(ended)))


@attrs.define
class _Examination:
    game: Game[Reading]
    settings: CrusaderSettings
    drafts: Path
    tell: Tell
    subject: str = "process"  # of the check in hand. If it raises, none after it can be made.

    def passed(self, detail: str) -> None:
        self.tell(Finding(self.subject, True, detail))

    async def run(self, stack: contextlib.AsyncExitStack, system: System) -> None:
        found = await attach.running_process(system)
        process = found or await attach.launch(system)
        self.passed("The game is running." if found else "Steam started the game.")
        self.subject = "window"
        screen = await life.open_screen(stack, system, process)
        if found is None:  # the game loads its engine on the way to the menu
            await self._window(screen)
            self.subject = "capture"
            if not await menus.skip_to_main_menu(screen, life.LOGO_SECONDS):
                raise lost(life.NO_MAIN_MENU)
        self.subject = "build"
        reader, known = await self._build(process, await attach.examine(process))
        self.subject = "single player"
        in_a_map = isinstance(look(process, reader), State)
        if in_a_map or not known:
            await self._memory(process, reader, advice="" if in_a_map else BY_HAND)
        if not known:
            return
        self.subject = "window"
        if found:
            await self._window(screen)
        self.subject = "keys"
        bindings = await attach.read_bindings(process)
        self.passed("Every action that play needs has a key.")
        self.subject = "main menu"
        device = CrusaderDevice(process=process, reader=reader, screen=screen, bindings=bindings)
        await life.require_main_menu(device)
        self.subject = "capture"
        self.passed("A screenshot shows the main menu.")
        self.subject = "save"
        await self._throw_away_game(stack, device)

    async def _window(self, screen: Screen) -> None:
        try:
            await screen.await_front()
        except Ended as ended:
            remedy = f"Run the game at {WIDTH} x {HEIGHT}, and turn off overlays and notifications."
            raise lost(f"{ended} {remedy}") from ended
        width, height = await screen.size()
        scaling = "" if width == WIDTH else f", so clicks are scaled by {width / WIDTH:.3f}"
        self.passed(f"It is in front, uncovered, and {width} x {height}{scaling}.")

    async def _build(self, process: Process, installed: Installed) -> tuple[Reader, bool]:
        """A reader, and whether it is for this very build rather than for the nearest."""
        try:
            build = attach.known_build(installed, self.settings.build_file)
        except Ended as unknown:
            self.tell(Finding("build", False, str(unknown)))
        else:
            self.passed(f"All four files are those of build {build.name}.")
            self.subject = "mono"
            return await attach.open_reader(process, installed, build), True
        self.subject, model = "mono", builds.known_files(self.settings.build_file)[0]
        rows = None
        try:
            reader = await attach.open_reader(process, installed, builds.load(model))
            rows = await blocking(reader.engine.find_rows)
        finally:
            self._write_draft(builds.draft(model, installed.hashes, rows))
        return reader, False

    def _write_draft(self, text: str) -> None:
        path = self.drafts / DRAFT
        for number in range(2, 1000):  # an earlier draft may have been mended by hand
            if not path.exists() or path.read_bytes() == text.encode():
                break
            path = path.with_stem(f"{Path(DRAFT).stem}-{number}")
        try:
            self.drafts.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        except OSError as error:
            raise lost(f"A build file could not be drafted: {error}") from error
        self.tell(Finding("build draft", True, f"{path} is a start for game.build_file."))

    async def _memory(self, process: Process, reader: Reader, advice: str = "") -> None:
        """The checks that only read."""
        advice = advice or "Mend the build file, or report this with `arena doctor --report`."
        for wanted in CLASSES:
            fault = reader.managed.faults.get(wanted.name)
            fields = len(wanted.fields) + len(wanted.statics)
            detail = f"{fault}. {advice}" if fault else f"Fields of the right type: {fields}."
            self.tell(Finding(f"class {wanted.name}", not fault, detail))
        for subject, check, detail in (
            ("addresses", reader.engine.check_addresses, "All lie inside CrusaderDE.dll."),
            ("signature", reader.engine.check_signature, "The engine's code is as expected."),
            ("row table", reader.engine.check_rows, "It has the map's fixed geometry."),
        ):
            await self._check(subject, blocking(check), detail, advice)
        state = look(process, reader)
        if isinstance(state, Unavailable):
            self.tell(Finding("reading", False, f"There is none, because {state.reason}. {advice}"))
            return
        first = state.reading
        figures = f"{first.gold:,} gold, {first.population} people, {len(first.structures)} records"
        self.tell(
            Finding("reading", True, f'A single-player game of "{first.map_name}": {figures}.')
        )

    async def _check(self, subject: str, job: Awaitable[None], detail: str, advice: str) -> None:
        try:
            await job
        except Ended as ended:
            self.tell(Finding(subject, False, f"{ended} {advice}"))
        else:
            self.tell(Finding(subject, True, detail))

    async def _throw_away_game(
        self, stack: contextlib.AsyncExitStack, device: CrusaderDevice
    ) -> None:
        path = await life.start_save(device.process, self.settings)
        self.passed(f'"{path.stem}" is there, and no other save has a name like it.')
        self.subject = "input"
        if not await menus.open_load_dialog(device.screen):
            raise lost(
                "A click on Load Game opened no dialog. Set the interface scale to its default. "
                "On Windows, do not run Steam or the game as administrator."
            )
        self.passed("A click opens the load dialog.")
        self.subject = "load"
        stack.enter_context(saves.protected(path))
        stack.push_async_callback(attach.close_game, device.process)
        try:
            await life.load_start(device, self.settings)
        finally:
            await self._memory(device.process, device.reader)
        self.passed(f"The save loads {self.settings.facts.title}, at speed 40.")
        self.subject = "play"
        await try_playing(self.game, device, self.settings, self.tell)
