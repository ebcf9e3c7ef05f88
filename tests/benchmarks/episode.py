"""Whole commands, as a user runs them: `reference` on Oasis, and a game ten times as long.

python -m tests.benchmarks.episode
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from actors.events import FinalObservation
from actors.journal.files import read_entries
from tests.support.commands import ARENA, CONFIG, settings


def timed(*arguments):
    """Wall seconds, peak memory in MB, and stdout."""
    began = time.monotonic()
    command = [*ARENA, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        stdout = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, arguments
    return time.monotonic() - began, usage.ru_maxrss / 1000, stdout


def episode(out, **changes):
    seconds, memory, stdout = timed("episode", CONFIG, "--json", "--out", out, *settings(**changes))
    printed = json.loads(stdout)
    return seconds, memory, Path(printed["run_dir"]), printed


def row(measure, figure, goal=""):
    print(f"{measure:<52}{figure:>12}  {goal}", flush=True)


def main():
    row(
        "arena --help, median of 9",
        f"{statistics.median(timed('--help')[0] for _ in range(9)):.2f} s",
        "0.2 s",
    )
    with tempfile.TemporaryDirectory() as out:
        seconds, _, folder, unfilmed = episode(out, run__video="false")
        row("Oasis without video", f"{seconds:.1f} s", "15 s")
        for command in ("verify", "score", "timing"):
            row(f"{command} of that run", f"{timed(command, folder)[0]:.1f} s")

        seconds, memory, folder, filmed = episode(out)
        assert filmed["state_hash"] == unfilmed["state_hash"]
        decided = next(e.at for e in read_entries(folder) if isinstance(e.event, FinalObservation))
        video_ready = (folder / "video.mp4").stat().st_mtime - decided / 1000
        size = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6
        row("Oasis with video", f"{seconds:.1f} s", "60 s")
        row("  video ready, after the final reading", f"{video_ready:.1f} s", "2 s")
        row("  folder", f"{size:.0f} MB", "100 MB")
        row("  peak memory", f"{memory:.0f} MB", "500 MB")

        seconds, memory, _, long = episode(
            out, run__video="false", game__seconds=20_000, game__seed=41
        )
        row(f"20,000 seconds on seed 41, no video ({long['turns']} turns)", f"{seconds:.1f} s")
        row("  peak memory", f"{memory:.0f} MB", "500 MB")


if __name__ == "__main__":
    main()
