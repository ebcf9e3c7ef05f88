"""What an agent loop costs a turn: Arena's actors beside other loops, on one workload. Linux only.

    python -m tests.benchmarks.loop [--peers DIR]

Each turn adds 600 characters and a 200 KB JPEG that is kept. The server answers at once, so all
that is measured is the client. Without `--peers`, Arena runs beside the floor alone. To get them:

    python3 -m venv DIR/venv && DIR/venv/bin/pip install inspect_ai==0.3.299 openai==3.77.0
    npm install --prefix DIR/pi @earendil-works/pi-{agent-core,ai,coding-agent}@1.11.0

pi needs Node 24, in DIR/node/bin or on PATH.
"""

import argparse
import io
import os
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.benchmarks.loop.server import instant_server
from tests.benchmarks.measuring import Child, print_table

DRIVERS = Path(__file__).with_name("drivers")
ROOT = DRIVERS.parents[3]
PEERS = ("openai", "pi", "inspect")
PEERS_WITH_A_LOG = ("pi", "inspect")
JPEG_BYTES = 200_000
MEASURES = ("CPU ms a turn", "gap ms", "peak MB", "log MB")
CPU, GAP, PEAK, _ = MEASURES


def write_frames(folder, count):
    folder.mkdir()
    for number in range(count):
        generator = random.Random(number)
        specks = Image.frombytes("RGB", (160, 90), generator.randbytes(160 * 90 * 3))
        picture = specks.resize((1280, 720), Image.Resampling.BICUBIC)
        jpegs = (encoded(picture, quality) for quality in range(40, 96))
        (folder / f"{number}.jpg").write_bytes(next(j for j in jpegs if len(j) >= JPEG_BYTES))
        words = generator.choices(["wood", "stone", "iron", "keep", "farm", "market"], k=200)
        (folder / f"{number}.txt").write_text(" ".join(words)[:600], encoding="utf-8")


def encoded(picture, quality):
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=quality)
    return jpeg.getvalue()


def command_for(loop, peers):
    if loop == "pi":  # Node finds packages from the script's own folder
        node = shutil.which("node", path=f"{peers / 'node/bin'}:{os.environ['PATH']}")
        return [node, shutil.copy(DRIVERS / "with_pi.mjs", peers / "pi")]
    python = peers / "venv/bin/python" if loop in PEERS else sys.executable
    return [python, DRIVERS / f"with_{loop}.py"]


def measure(command, frames, turns):
    # It stays until all runs are over: ext4 is slower to make files just after many were deleted.
    home = tempfile.mkdtemp(dir=frames.parent)
    with instant_server(turns) as server:
        logs = Path(home, "logs")
        logs.mkdir()
        # Nothing else, so that no key, proxy or telemetry setting reaches a peer.
        environ = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"}
        environ |= {"DO_NOT_TRACK": "1", "PI_TELEMETRY": "0", "PI_OFFLINE": "1"}
        environ["PYTHONPATH"] = str(ROOT) if command[0] == sys.executable else ""
        child = server.client = Child([*command, server.url, frames, logs], cwd=home, env=environ)
        child.wait()
        log_bytes = sum(path.stat().st_size for path in logs.rglob("*") if path.is_file())
    arrivals = server.arrivals
    pictures = sum((frames / f"{n}.jpg").stat().st_size for n in range(turns)) * 4 / 3
    assert len(arrivals) == turns + 1, f"{command} made {len(arrivals)} requests"
    assert 1 < arrivals[-1].size / pictures < 1.02, f"{command} dropped or repeated pictures"
    # From the first request to the exit: start-up is left out, and a log written last is not.
    cpu_ms = (child.cpu_seconds() - arrivals[0].client_cpu) * 1000 / turns
    gap_ms = statistics.median(arrival.gap for arrival in arrivals[1:]) * 1000
    return cpu_ms, gap_ms, child.peak_mb, log_bytes / 1e6


def medians(commands, frames, turns, repeats):
    """The loops take turns, so that a change in the machine's load meets them all."""
    runs = {loop: [] for loop in commands}
    for _ in range(repeats):
        for loop, command in commands.items():
            runs[loop].append(measure(command, frames, turns))
    return {
        loop: dict(zip(MEASURES, map(statistics.median, zip(*rows, strict=True)), strict=True))
        for loop, rows in runs.items()
    }


def ratios(found, turns):
    def ours_over(loops, name):
        return f"{found['arena'][name] / min(found[loop][name] for loop in loops):.2f}"

    for name in CPU, GAP:
        yield f"{name}, over the floor's", ours_over(["floor"], name), {150: "1.5"}.get(turns, "")
        if "pi" in found:
            goal = {40: "0.5", 150: "0.33"}.get(turns, "")
            yield f"{name}, over the best peer's", ours_over(PEERS, name), goal
    if "pi" in found:
        yield f"{PEAK}, over the leanest logging peer's", ours_over(PEERS_WITH_A_LOG, PEAK), "0.5"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peers", type=lambda text: Path(text).resolve())
    parser.add_argument("--turns", type=int, nargs="+", default=[40, 150])
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    loops = ("arena", "floor", *(PEERS if options.peers else ()))
    commands = {loop: command_for(loop, options.peers) for loop in loops}
    with tempfile.TemporaryDirectory() as scratch:
        frames = Path(scratch, "frames")
        write_frames(frames, max(options.turns))
        medians(commands, frames, turns=2, repeats=1)  # compiles their bytecode
        for turns in options.turns:
            found = medians(commands, frames, turns, options.repeats)
            rows = ((loop, *(f"{x:.1f}" for x in row.values())) for loop, row in found.items())
            print_table((f"{turns} turns", *MEASURES), rows)
            print_table(("Arena's", "figure", "goal, at most"), ratios(found, turns))


if __name__ == "__main__":
    main()
