"""Kill a run at random moments, and resume it each time."""

import subprocess
import time

from actors.journal.files import EVENTS
from tests.support.commands import ARENA, arena


def started(arguments):
    command = [*ARENA, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def journal_size(out):
    return sum(path.stat().st_size for path in out.glob(f"[!.]*/{EVENTS}"))


def await_journal(process, out, size):
    """Until the journal in `out` is larger than `size`, or the process has ended."""
    while process.poll() is None and journal_size(out) <= size:
        time.sleep(0.002)


def killed_and_resumed(episode_arguments, out, whole_size, kills, rng):
    """Returns what the last `resume --json` did, and how many kills met a living process.

    Moments are drawn by the journal's size, so they spread over the run on any machine. Every
    third kill instead falls soon after a resume has begun, while it is still catching up.
    """
    arguments, landed = [*episode_arguments, "--out", out], 0
    for number, size in enumerate(sorted(rng.uniform(0, whole_size) for _ in range(kills))):
        already = journal_size(out)
        with started(arguments) as process:
            await_journal(process, out, already if number % 3 == 2 else max(size, already))
            time.sleep(rng.uniform(0, 0.05))
            landed += process.poll() is None
            process.kill()
            process.communicate()
        (folder,) = out.glob("[!.]*")
        arguments = ["resume", folder]
    return arena(*arguments, "--json"), landed
