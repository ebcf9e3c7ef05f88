"""The libretro host: its cost over the bare core, a settled action, and the free-running rate.

ARENA_DOSBOX_CORE adds DOSBox Pure. ARENA_LIBRETRO_PY names a Python that has libretro.py 0.12,
which needs 3.12, and adds that library's cost beside ours.
"""

import ctypes
import json
import mmap
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from arena.games.retro.host import libretro, pixels
from arena.games.retro.host.machine import Machine
from arena.games.retro.host.messages import Boot
from scorer.milestones import Chart, Progress
from tests.benchmarks.measuring import FIGURES, print_table
from tests.support.retro import debian_core, dos_program, dosbox_core, efp, game_boy_rom
from tests.support.serving import config_file, serving

FRAMES, ROUNDS = 300, 7

# Callbacks in C that do nothing, for the core's cost alone.
BARE = """
#include <stddef.h>
void nothing(void) {}
size_t zero(void) { return 0; }
size_t all(void *samples, size_t count) { return count; }
"""
THEIRS = """
import sys, time, json
from libretro import ArrayVideoDriver, Session
core, content, options, frames, rounds = sys.argv[1], sys.argv[2], *map(json.loads, sys.argv[3:])
with Session(core, content, options=options, video=ArrayVideoDriver, perf=None) as session:
    def cost():
        start = time.process_time()
        for _ in range(frames):
            session.run()
        return (time.process_time() - start) / frames * 1000
    print(min(cost() for _ in range(rounds)))
"""


def cpu_ms(step):
    start = time.process_time()
    for _ in range(FRAMES):
        step()
    return (time.process_time() - start) / FRAMES * 1000


def frame_costs(core, content, options, folder):
    """In a process of its own: the CPU time of a frame with our host, and with none."""
    boot = Boot(
        core=core,
        content=content,
        system=folder,
        saves=folder,
        options=options,
        input=None,
        chart=Chart(),
        boot_frames=200,
        state=None,
        saved_by=None,
        progress=Progress(),
        tick=0,
    )
    machine = Machine(boot, mmap.mmap(-1, pixels.MOST_BYTES))
    hosted = min(cpu_ms(machine.step) for _ in range(ROUNDS))
    library, stubs = libretro.bind(core), ctypes.CDLL(str(folder / "bare.so"))
    library.retro_set_video_refresh(libretro.VideoRefresh(("nothing", stubs)))
    library.retro_set_audio_sample_batch(libretro.AudioBatch(("all", stubs)))
    library.retro_set_input_poll(libretro.InputPoll(("nothing", stubs)))
    library.retro_set_input_state(libretro.InputState(("zero", stubs)))
    return hosted, min(cpu_ms(library.retro_run) for _ in range(ROUNDS))


def last_line(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    return json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else None


def host_rows(name, table, folder):
    # The slowest DOS machine, so that the guest's own work does not drown the host's.
    options = {"dosbox_pure_cycles": "315"} if "options" in table else {}
    given = table["core"], table["content"], json.dumps(options)
    hosted, bare = last_line(sys.executable, "-m", __spec__.name, *given, folder)
    yield f"{name}: host's CPU a frame", f"{hosted - bare:.3f} ms over {bare:.3f}", "0.2 ms"
    if python := os.environ.get("ARENA_LIBRETRO_PY"):
        theirs = last_line(python, "-c", THEIRS, *given, FRAMES, ROUNDS)
        figure = "does not load it" if theirs is None else f"{theirs - bare:.3f} ms"
        yield f"{name}: libretro.py's, with no hash", figure, "twice ours"


def over_http(table, key, folder, *, clients, **changes):
    """Frames a second, and the core's own rate, while each client presses for five seconds."""
    options = [f"--set=game.options.{n}={v}" for n, v in table.get("options", {}).items()]
    plain = {name: value for name, value in table.items() if name != "options"}
    config = config_file(folder, kind="retro", **plain, **changes)
    arguments = "serve", config, "--port", 0, "--out", folder, *options
    with serving(*arguments, stderr=subprocess.DEVNULL) as server:

        def press():
            return server.post("key?image=1", {"key": key}).raise_for_status().json()

        def client(_):
            while time.perf_counter() - start < 5:
                press()

        first, start = press(), time.perf_counter()
        with ThreadPoolExecutor(clients) as threads:
            list(threads.map(client, range(clients)))
        return (press()["ticks"] - first["ticks"]) / (time.perf_counter() - start), first["fps"]


def rows(folder):
    subprocess.run(
        ["gcc", "-shared", "-xc", "-o", folder / "bare.so", "-"], input=BARE.encode(), check=True
    )
    rom = game_boy_rom(folder)
    games = {
        "Nestopia": (efp(), "left", 10),
        "Gambatte": ({"core": debian_core("gambatte"), "content": rom}, "a", 10),
        "mGBA": ({"core": debian_core("mgba"), "content": rom}, "a", 10),
    }
    if os.environ.get("ARENA_DOSBOX_CORE"):
        content = dos_program(folder / "dos").rename(folder / "dos" / "play.bat")
        table = {"core": dosbox_core(), "content": content}
        games["DOSBox Pure"] = table | {"options": {"dosbox_pure_cycles": 26800}}, "enter", 2
    for name, (table, key, goal) in games.items():
        yield from host_rows(name, table, folder)
        rate, full = over_http(table, key, folder, clients=1)
        yield (
            f"{name}: settled action and picture, by HTTP",
            f"{rate / full:.1f} x real time",
            f"{goal} x",
        )
        rate, full = over_http(table, key, folder, clients=8, clock="free")
        yield f"{name}: free-running, 8 clients", f"{rate:.1f} frames/s", f"{full:.1f}"


def main():
    if len(sys.argv) > 1:
        core, content, options, folder = sys.argv[1:]
        costs = frame_costs(Path(core), Path(content), json.loads(options), Path(folder))
        print(f"\n{json.dumps(costs)}", flush=True)
        os._exit(0)  # past a core's own threads
    with tempfile.TemporaryDirectory() as folder:
        print_table(FIGURES, rows(Path(folder)))


if __name__ == "__main__":
    main()
