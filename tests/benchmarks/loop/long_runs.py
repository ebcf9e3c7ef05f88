"""Does a run stay light as it grows? Real `arena` commands play Town. Linux only.

The model is the stand-in provider on loopback, with a script as its brain.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import attrs

from actors.journal.files import EVENTS
from arena.games.town.plugin import TownSettings, town_game
from tests.benchmarks.measuring import FIGURES, Child, print_table
from tests.support.provider import Provider, ScriptBrain, serving

TURN_SECONDS = 8
SAMPLE_TURNS = 100  # about a second: any fewer, and the figure is the machine's noise
THINKING_SECONDS = 20


class Onlooker:
    """Takes a screenshot in every turn and builds nothing, so that only the harness grows."""

    def play(self, news):
        return [("wait_and_observe", {"seconds": TURN_SECONDS})]


@attrs.define
class Watch:
    """In the place of a provider's faults: samples the client at each request."""

    on_request: object = lambda watch, number: None
    child: Child | None = None
    cpu: list = attrs.Factory(list)
    memory: list = attrs.Factory(list)

    def __call__(self, number, request):
        self.cpu.append(self.child.cpu_seconds())
        self.memory.append(self.child.resident_mb())
        return self.on_request(self, number)

    def cpu_ms_a_turn(self, first):
        return (self.cpu[first + SAMPLE_TURNS] - self.cpu[first]) * 1000 / SAMPLE_TURNS


def arena(*arguments):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return Child([sys.executable, "-m", "arena", *arguments], **quiet)


def episode(scratch, server, *options, seconds=2000, video=False):
    """Starts one, and gives the folder in which its own will be."""
    out = Path(tempfile.mkdtemp(dir=scratch))
    (out / "config.toml").write_text(
        f"game = {{ seconds = {seconds} }}\n"
        f"run = {{ video = {str(video).lower()}, interview = false }}\n"
        f'model = {{ api = "openai-chat", id = "m", base_url = "{server.base_url()}" }}\n',
        encoding="utf-8",
    )
    server.provider.faults.child = arena("episode", out / "config.toml", "--out", out, *options)
    return out


def played(scratch, script, *options, watch=None, **settings):
    watch = watch or Watch()
    with serving(Provider(ScriptBrain(script), watch, keep=False)) as server:
        out = episode(scratch, server, *options, **settings)
        watch.child.wait()
    return watch, run_in(out)


def run_in(out):
    return next(out.glob(f"*/{EVENTS}")).parent


def reference():
    return town_game(TownSettings()).scripts["reference"]()


def full_game(scratch):
    watch, run = played(scratch, reference())
    early, late = watch.cpu_ms_a_turn(2), watch.cpu_ms_a_turn(-1 - SAMPLE_TURNS)
    yield (
        f"reference's {len(watch.cpu)} requests: CPU ms a turn",
        f"{early:.0f}, then {late:.0f}",
        "",
    )
    yield "its events.jsonl", f"{(run / EVENTS).stat().st_size / 1e6:.2f} MB", "5 MB"
    plain, traced = [watch.child.cpu_seconds()], []
    for options, times in (["--trace"], traced), ([], plain), (["--trace"], traced):
        times.append(played(scratch, reference(), *options)[0].child.cpu_seconds())
    yield "CPU that --trace adds", f"{min(traced) / min(plain) - 1:.0%}", "10%"


def long_game(scratch):
    watch, _ = played(scratch, Onlooker(), seconds=2500 * TURN_SECONDS)
    early = watch.cpu_ms_a_turn(20)
    for turn in 250, 2500:
        ratio = watch.cpu_ms_a_turn(turn - SAMPLE_TURNS) / early
        yield f"a screenshot a turn: CPU at turn {turn:,}, over early", f"{ratio:.2f}", "1"
    levels = (statistics.median(watch.memory[n - 150 : n]) for n in (300, 1400, 2500))
    yield (
        "memory at turns 300, 1,400 and 2,500",
        ", ".join(f"{x:.0f}" for x in levels) + " MB",
        "level",
    )


def waiting(scratch):
    used = []

    def think(watch, number):
        if number == 3:
            time.sleep(2)  # the video catches up with the turn before
            before = watch.child.cpu_seconds()
            time.sleep(THINKING_SECONDS)
            used.append(watch.child.cpu_seconds() - before)

    played(scratch, Onlooker(), watch=Watch(think), seconds=40, video=True)
    yield "of a core, waiting for the model", f"{used[0] / THINKING_SECONDS:.2%}", "1%"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        rows = [row for part in (full_game, long_game, waiting) for row in part(scratch)]
    print_table(FIGURES, rows)


if __name__ == "__main__":
    main()
