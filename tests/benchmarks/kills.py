"""Kill Oasis games at 100 random moments. Does each end as the unbroken one?

python -m tests.benchmarks.kills [KILLS] [SEED] [GAME_SECONDS]
"""

import random
import sys
import tempfile
from pathlib import Path

from actors.journal.files import EVENTS, read_entries
from actors.model.events import Replied
from tests.support.commands import CONFIG, arena, settings
from tests.support.killing import killed_and_resumed

KILLS_A_RUN = 10


def replies(printed):
    return sum(isinstance(entry.event, Replied) for entry in read_entries(Path(printed["run_dir"])))


def main(kills=100, seed=0, seconds=200):
    episode, rng = ("episode", CONFIG, *settings(game__seconds=seconds)), random.Random(seed)
    with tempfile.TemporaryDirectory() as scratch:
        unbroken = arena(*episode, "--json", "--out", scratch).json
        size, needed = Path(unbroken["run_dir"], EVENTS).stat().st_size, replies(unbroken)
    landed = runs = same = 0
    while landed < kills:
        with tempfile.TemporaryDirectory() as scratch:
            done, hits = killed_and_resumed(episode, Path(scratch), size, KILLS_A_RUN, rng)
            verified = arena("verify", done.json["run_dir"]).returncode == 0
            equal = done.json["state_hash"] == unbroken["state_hash"]
            same += verified and equal and replies(done.json) == needed
        landed, runs = landed + hits, runs + 1
    print(f"{landed} kills over {runs} runs of {seconds} game seconds, with video")
    print(f"{same} of {runs} verified, with the unbroken run's state hash and number of replies")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
