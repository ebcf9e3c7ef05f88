"""The size of a bundle of three 25-minute episodes with their videos, and the time to make it.

The player is the busy stand-in model of `games`.
"""

from tests.benchmarks.games import USUAL_SECONDS, busy_brain, naming, play, stand_in
from tests.benchmarks.inputs import shared_inputs
from tests.benchmarks.measuring import FIGURES, megabytes, print_table, timed
from tests.support.commands import settings

EPISODES = 3


def filmed_runs(inputs):
    runs = inputs.new_folder()
    for number in range(EPISODES):
        with stand_in(busy_brain(inputs.seed + number)) as model:
            play(inputs, USUAL_SECONDS, *naming(model), *settings(run__video="true"), "--out", runs)
    return runs


def rows(inputs):
    runs, dataset = inputs.once("bundled", lambda: filmed_runs(inputs)), inputs.new_folder()
    seconds = timed("publish", runs, "--out", dataset).seconds
    pictures = len(list(dataset.rglob("*.webp")))
    yield "`publish` of three episodes", f"{seconds:.1f} s", "30 s"
    yield "the dataset", f"{megabytes(dataset):.1f} MB", "115 MB"
    yield "its videos", f"{megabytes(dataset, '*.mp4'):.1f} MB", ""
    yield f"its {pictures} screenshots", f"{megabytes(dataset, '*.webp'):.1f} MB", ""


if __name__ == "__main__":
    with shared_inputs() as shared:
        print_table(FIGURES, rows(shared))
