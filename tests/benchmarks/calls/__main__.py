"""Every tool, there and back, through plain HTTP and through the official MCP client.

A figure is the median of the calls that succeeded, with their pictures, and includes the client's
own time. A tool that acts also plays the 8 game seconds of its turn; `wait_and_observe` plays 30.
The late town is the one that 20,000 seconds of the `reference` script's moves have built. The
emulated game is Escape from Pong on Nestopia. `tools` times the playbook, which is not served.
"""

import shutil
import statistics
import sys

import trio

from actors.journal.codec import decode_input
from actors.journal.files import REPLAY, read_lines
from arena.games.town.saves import NO_LAST_TICK
from tests.benchmarks.calls.clients import WAYS
from tests.benchmarks.calls.tours import Tour, tour_castle, tour_emulated
from tests.benchmarks.games import LARGE_SECONDS, model_run
from tests.benchmarks.inputs import shared_inputs
from tests.benchmarks.measuring import peak_mb, print_table
from tests.support.retro import efp
from tests.support.seat import town
from tests.support.serving import config_file

ROUNDS = 3  # a new town cannot pay for many more


async def save_of_the_late_town(inputs):
    """Made by giving a new Town the inputs of the large game."""
    async with town(seed=inputs.seed).open(None, None) as device:
        ms = 0
        for _, line in read_lines(model_run(inputs, LARGE_SECONDS) / REPLAY):
            if "input" in line:
                ms += await device.advance(line["ms"] - ms, NO_LAST_TICK)
                await device.send(decode_input(line))
        path = inputs.new_folder() / "late.state"
        path.write_bytes(await device.save_state())
        return path


async def toured(inputs, way, game, visit, save=None):
    folder = inputs.new_folder()
    async with WAYS[way](config_file(folder, **game), "--out", folder) as client:
        tour = Tour(client)
        if save:
            await tour.ask("save_state", {"name": "first"})  # which shows where saves are kept
            shutil.copy(save, next(folder.rglob("first.state")).parent)
        await visit(tour, ROUNDS, *([save.stem] if save else []))
        tour.peak_mb = peak_mb(client.pid)
    return tour


def milliseconds(tour, tool):
    if not tour.seconds.get(tool):
        return "refused"
    ms = 1000 * statistics.median(tour.seconds[tool])
    return f"{ms:,.{1 if ms < 10 else 0}f}"


def report(title, tours):
    """`tours` has a list for each way. Returns whether every call succeeded."""
    every = [tour for way in WAYS for tour in tours[way]]
    refusals = dict(refusal for tour in every for refusal in tour.refusals)
    tools = sorted({*refusals, *(tool for tour in every for tool in tour.seconds)})

    def row(name, figure):
        return name, *(" / ".join(map(figure, tours[way])) for way in WAYS)

    rows = [row(f"`{tool}`", lambda tour, tool=tool: milliseconds(tour, tool)) for tool in tools]
    print_table((title, *WAYS), [*rows, row("Server's peak MB", lambda t: f"{t.peak_mb:.0f}")])
    for tool, answer in refusals.items():
        print(f"`{tool}` was refused, and that call was not timed: {answer}\n")
    return not refusals


def main():
    with shared_inputs() as inputs:
        late = inputs.once("late-town", lambda: trio.run(save_of_the_late_town, inputs))
        castle, pong = {"seed": inputs.seed}, {"kind": "retro", **efp()}
        towns = {
            way: [trio.run(toured, inputs, way, castle, tour_castle, save) for save in (None, late)]
            for way in WAYS
        }
        sound = report("Town, ms: new / late", towns)
        emulated = {way: [trio.run(toured, inputs, way, pong, tour_emulated)] for way in WAYS}
        sys.exit(not (report("Emulated, ms", emulated) and sound))


if __name__ == "__main__":
    main()
