"""One switching-on of the machine: a fresh copy of the files, and a fresh process for the core."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

import attrs
import trio

from actors.endings import BadInput, Ended
from arena.games.retro.disk import Disk
from arena.games.retro.host.messages import About, Boot, Refused, Save
from arena.games.retro.host.process import CoreProcess
from arena.games.retro.settings import Setup
from arena.games.retro.states import Label, State
from scorer.milestones import Progress

BOOT_PATIENCE = 4  # a boot may run thousands of frames
# A player who quit the game would get a DOS prompt, and from there could mount the user's disk.
SAFE_OPTIONS = {"dosbox_pure_strict_mode": "true"}


@attrs.frozen
class Emulator:
    setup: Setup
    about: About
    process: CoreProcess
    disk: Disk
    _scratch: Path

    async def save(self) -> State:
        try:
            machine, progress = await self.process.call(Save())
            files = await trio.to_thread.run_sync(self.disk.written)
        except (Refused, OSError) as error:
            raise BadInput(str(error)) from error
        label = Label(
            core=self.about.build, content_sha256=self.setup.content_sha256, progress=progress
        )
        return State(label, machine, files)

    async def close(self) -> None:
        await _clear_up(self._scratch, self.process)


async def switch_on(
    setup: Setup, state: State | None, tick: int = 0, files: Mapping[str, bytes] | None = None
) -> Emulator:
    """Raises BadInput, and leaves nothing behind, if the core will not run. `files` are laid
    over the state's own."""
    if state and state.label.content_sha256 != setup.content_sha256:
        raise BadInput(f"The state was saved in another game than {setup.content.name}.")
    scratch, process = Path(tempfile.mkdtemp(prefix="arena-retro-")), None
    try:
        written = {**(state.files if state else {}), **(files or {})}
        disk = await trio.to_thread.run_sync(_lay_out, setup, scratch, written)
        process = await CoreProcess.start(scratch)
        about = await process.call(_boot(setup, disk, state, tick), BOOT_PATIENCE)
    except BaseException as error:
        await _clear_up(scratch, process)
        if isinstance(error, Refused | Ended | OSError):
            what = f"{setup.content.name}{' from the state' if state else ''}"
            raise BadInput(f"{setup.core.name} cannot run {what}. {error}") from error
        raise
    return Emulator(setup, about, process, disk, scratch)


def _lay_out(setup: Setup, scratch: Path, written: Mapping[str, bytes]) -> Disk:
    disk = Disk(scratch / "disk", setup.content, setup.profile.system)
    disk.write(written)
    return disk


def _boot(setup: Setup, disk: Disk, state: State | None, tick: int) -> Boot:
    return Boot(
        core=setup.core,
        content=disk.content,
        system=disk.system,
        saves=disk.saves,
        options=SAFE_OPTIONS | setup.options,
        input=setup.profile.input,
        chart=setup.profile.memory,
        boot_frames=setup.profile.boot_frames,
        state=state.machine if state else None,
        saved_by=state.label.core if state else None,
        progress=state.label.progress if state else Progress(),
        tick=tick,
    )


async def _clear_up(scratch: Path, process: CoreProcess | None) -> None:
    with trio.CancelScope(shield=True):
        if process:
            await process.close()
        await trio.to_thread.run_sync(lambda: shutil.rmtree(scratch, ignore_errors=True))
