"""Kill Oasis games at 100 random moments. Does each end as the unbroken one?

Options: the number of kills, and the seconds of each game.
"""

import random
import sys
from pathlib import Path

from actors.journal.files import EVENTS, read_entries
from actors.model.events import Replied
from tests.benchmarks.inputs import shared_inputs
from tests.benchmarks.measuring import FIGURES, print_table
from tests.support.commands import CONFIG, arena, settings
from tests.support.killing import killed_and_resumed

KILLS_A_RUN = 10


def replies(printed):
    return sum(isinstance(entry.event, Replied) for entry in read_entries(Path(printed["run_dir"])))


def rows(inputs, kills=100, seconds=200):
    episode = "episode", CONFIG, *settings(game__seconds=seconds, game__seed=inputs.seed)
    unbroken = arena(*episode, "--json", "--out", inputs.new_folder()).json
    size, needed = Path(unbroken["run_dir"], EVENTS).stat().st_size, replies(unbroken)
    rng, landed, runs, same = random.Random(inputs.seed), 0, 0, 0
    while landed < kills:
        done, hits = killed_and_resumed(episode, inputs.new_folder(), size, KILLS_A_RUN, rng)
        verified = arena("verify", done.json["run_dir"]).returncode == 0
        equal = done.json["state_hash"] == unbroken["state_hash"]
        same += verified and equal and replies(done.json) == needed
        landed, runs = landed + hits, runs + 1
    yield f"kills, over games of {seconds} s with video", landed, kills
    yield "runs that verify, with the unbroken hash and replies", f"{same} of {runs}", "all"


if __name__ == "__main__":
    with shared_inputs() as shared:
        print_table(FIGURES, rows(shared, *map(int, sys.argv[1:])))
