"""A seat at a game, with the real actors and turn runner but no model and no record.

async with seated(town(seconds=300)) as seat:
    result = await seat.call("set_tax", level=5)  # one whole turn; the result's JSON
    seat.device, seat.controls, seat.desk, seat.events
"""

import contextlib
import itertools
import json
from functools import partial

import attrs
import trio

from actors.journal.actor import run_journal
from actors.journal.address import Journal
from actors.mailbox import running
from actors.model.messages import ToolCall
from actors.player.dialogue import Dialogue
from actors.player.turns import TurnRunner
from actors.stage import open_stage
from tools.content import Text
from tools.notes import Notes


def town(**settings):
    """Town's `Game`, with these [game] settings."""
    from arena.games.town.plugin import PLUGIN

    return PLUGIN.game(PLUGIN.settings(**settings))


def with_device(game, device):
    """The same game on a device that the test has made or wrapped."""
    return attrs.evolve(game, open=lambda folder, moment: contextlib.nullcontext(device))


def data_of(result):
    """A result's JSON blocks merged into one dict; for an error, {"error": its text}."""
    texts = [part.text for part in result.content if isinstance(part, Text)]
    if result.is_error:
        return {"error": texts[0]}
    return {k: v for text in texts if text.startswith("{") for k, v in json.loads(text).items()}


class Seat:
    def __init__(self, runner, device, events):
        self.runner, self.device, self.events = runner, device, events
        self.controls, self.desk = runner.controls, runner.desk
        self._ids = itertools.count(1)

    async def turn(self, *calls):
        """Play one reply of (name, arguments) pairs. Returns `Played`."""
        await self.controls.pause()
        return await self.runner.play([ToolCall(f"c{next(self._ids)}", *call) for call in calls])

    async def call(self, tool, /, **arguments):
        return data_of((await self.turn((tool, arguments))).results[0])


@contextlib.asynccontextmanager
async def seated(game, *, notes=Notes(), draw=False):  # noqa: B008
    """Screenshots are blank unless `draw`, which keeps tests quick."""
    events = []
    journalling = partial(run_journal, folder=None, watchers=[lambda e: events.append(e.event)])
    try:
        async with (
            trio.open_nursery() as nursery,
            running(nursery, "journal", journalling, inbox_size=64) as mailbox,
            open_stage(nursery, game, Journal(mailbox)) as (controls, device),
        ):
            controls.has_eyes = draw
            await controls.set_replaying(False)
            yield Seat(
                TurnRunner(controls, Dialogue(Journal(mailbox), None), notes), device, events
            )
    except ExceptionGroup as group:
        raise group.exceptions[0] from None
