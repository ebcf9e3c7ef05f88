"""A game that cannot be replayed but can be saved is kept in the run's folder, to resume from."""

from pathlib import Path
from typing import Any

import attrs
import trio

from actors.endings import BadInput, Cause, Ended
from actors.events import Remark
from actors.game import Device, Game, Saves
from actors.journal.address import Journal
from actors.journal.files import replace_file

STATE_FILE = "game.state"


@attrs.define
class Keeper:
    device: Saves
    folder: Path
    journal: Journal
    _behind: bool = False

    async def keep(self) -> None:
        try:
            state = await self.device.save_state()
            await trio.to_thread.run_sync(replace_file, self.folder / STATE_FILE, state)
        except BadInput as error:  # play can go on, and a later state may be had
            if not self._behind:
                await self.journal.note(Remark(f"A resume would go back to before this. {error}"))
            self._behind = True
        except OSError as error:
            raise Ended(Cause.DISK, f"The game could not be kept: {error.strerror}.") from error
        else:
            self._behind = False

    async def restore(self) -> None:
        file = self.folder / STATE_FILE
        try:
            await self.device.load_state(await trio.Path(file).read_bytes())
        except (OSError, BadInput) as error:
            raise Ended(Cause.GAME_LOST, f"The game cannot go on from {file}: {error}") from error


def keeper_of(
    game: Game[Any], device: Device[Any], folder: Path | None, journal: Journal
) -> Keeper | None:
    if folder is None or game.pace.replays or not isinstance(device, Saves):
        return None
    return Keeper(device, folder, journal)
