"""An open game with its reader, recorder and clock, for whoever is going to play it."""

import contextlib
import math
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import TypeVar

import trio

from actors.clock.actor import run_clock
from actors.clock.watch import NO_SLIPS, Slips
from actors.game import Device, Game
from actors.journal.address import Journal
from actors.keeper import keeper_of
from actors.mailbox import running
from actors.player.controls import GameControls
from actors.reader import run_reader
from actors.recorder.actor import run_recorder
from actors.recorder.film import Film
from tools.controls import Moment

R = TypeVar("R")


@contextlib.asynccontextmanager
async def open_stage(
    nursery: trio.Nursery,
    game: Game[R],
    journal: Journal,
    *,
    folder: Path | None = None,
    film: Film | None = None,
    rejoin_at: Moment | None = None,
    slips: Slips = NO_SLIPS,
    wall_deadline: float = math.inf,
) -> AsyncIterator[tuple[GameControls[R], Device[R]]]:
    """Yields a paused game. Leaving releases keys, pauses, closes the video, then the game."""
    async with game.open(folder, rejoin_at) as device:
        if keeper := keeper_of(game, device, folder, journal):
            await (keeper.restore() if rejoin_at else keeper.keep())
        reading = partial(run_reader, device=device)
        recording = partial(run_recorder, device=device, game=game, journal=journal, film=film)
        async with (
            running(nursery, "reader", reading, inbox_size=4) as reader,
            running(nursery, "recorder", recording, inbox_size=256, grace_seconds=60) as recorder,
        ):
            timing = partial(
                run_clock,
                game=game,
                device=device,
                reader=reader,
                recorder=recorder,
                journal=journal,
                start=rejoin_at or Moment(0, 0),
                slips=slips,
                wall_deadline=wall_deadline,
            )
            async with running(nursery, "clock", timing, inbox_size=4) as clock:
                controls = GameControls(
                    game=game,
                    clock=clock,
                    reader=reader,
                    recorder=recorder,
                    journal=journal,
                    has_video=film is not None,
                )
                await controls.pause()
                yield controls, device
