"""The retail game's path, against the stand-in.

It needs Xvfb and openbox, and takes about four minutes, most of it waiting on the real clock.
"""

import contextlib
import os
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import attrs
import trio

from actors import events
from actors.endings import Cause, Ended
from actors.episode import Episode, run_episode
from actors.journal.address import Journal
from actors.mailbox import running, serve
from actors.recorder.film import Film
from actors.stage import open_stage
from arena.games.crusader.plugin import crusader_game
from arena.games.crusader.settings import CrusaderSettings
from tests.benchmarks.measuring import FIGURES, print_table
from tests.standin import machines
from tests.support.episodes import past_in
from tools.crusader.facts.tiles import Area, Survey

ENDINGS = 50
THINKING_SECONDS = 0.5
VIEW_REACH = 50  # tiles from the centre to a corner of the screen, at the closest zoom


async def median_ms(job, times):
    async def once():
        began = time.perf_counter()
        assert await job()
        return time.perf_counter() - began

    return f"{1000 * statistics.median([await once() for _ in range(times)]):.1f} ms"


@contextlib.asynccontextmanager
async def stage(game):
    async def forget(entry):
        pass

    async with (
        trio.open_nursery() as nursery,
        running(nursery, "journal", partial(serve, handle=forget), inbox_size=256) as journal,
        open_stage(nursery, game, Journal(journal)) as (controls, _),
    ):
        yield controls


async def looking(game, device):
    async with stage(game) as controls:
        await controls.set_replaying(False)  # or else no screenshot is drawn
        await controls.run()
        view = Area.around(controls.latest.camera.centre, VIEW_REACH)
        yield "one reading", await median_ms(device.read, 500), "2 ms"
        yield (
            "tile map, the view",
            await median_ms(partial(device.probe, Survey(view)), 30),
            "10 ms",
        )
        yield "tile map, all of it", await median_ms(partial(device.probe, Survey()), 30), "100 ms"
        yield "screenshot, to JPEG bytes", await median_ms(controls.screenshot, 30), "60 ms"


async def pausing(game, device):
    overshoots, during_requests = [], 0
    for number in range(ENDINGS):
        budget = 30 + number % 7  # so that the end falls anywhere between two readings
        async with stage(attrs.evolve(game, budget_ticks=budget)) as controls:
            before = (await device.read()).tick
            await trio.sleep(THINKING_SECONDS)
            during_requests += (await device.read()).tick - before
            try:
                await controls.wait(2 * budget)
            except Ended as ended:
                assert ended.ending.cause is Cause.GAME_TIME, ended
            overshoots.append((await controls.finish()).at.tick - budget)
    yield "ticks that pass while a request is open", during_requests, "0"
    yield f"overshoot of the budget, worst of {ENDINGS}", f"{max(overshoots)} ticks", "6 ticks"


async def playing(game, folder):
    marks = []

    def mark(entry):
        if isinstance(entry.event, events.TurnStart | events.FinalObservation):
            marks.append((time.process_time(), time.perf_counter()))

    episode = Episode(
        game=game,
        past=past_in(folder, game),
        source=game.scripts["reference"](),
        folder=folder,
        # Filmed as densely as a model's game is.
        film=Film(folder, "reference", scripted=False),
        watchers=[mark],
    )
    ending = await run_episode(episode)
    assert ending.cause is Cause.GAME_TIME, ending
    cpu, wall = (last - first for first, last in zip(marks[0], marks[-1], strict=True))
    yield "harness CPU while the game runs, recording", f"{cpu / wall:.0%} of a core", "25%"


async def measure(machine):
    game = crusader_game(CrusaderSettings(seconds=90, build_file=machine.installed.build_file))
    async with game.open(None, None) as device:
        game = attrs.evolve(game, open=lambda *_: contextlib.nullcontext(device))
        folder = machine.installed.root / "run"
        folder.mkdir()
        groups = playing(game, folder), looking(game, device), pausing(game, device)
        print_table(FIGURES, [row for group in groups async for row in group])


def main():
    with (
        tempfile.TemporaryDirectory() as root,
        machines.xorg() as display,
        machines.proton(Path(root), display) as machine,
    ):
        os.environ.clear()
        os.environ.update(machine.environment)
        trio.run(measure, machine)


if __name__ == "__main__":
    main()
