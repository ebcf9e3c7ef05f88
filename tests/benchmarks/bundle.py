"""The size of a bundle of three 25-minute episodes with their videos, and the time to make it.

The player is the stand-in provider. It makes the `reference` script's moves, looks at the screen in
every turn and fills each reasoning card, as a busy model would. A folder given as the argument
keeps the runs, for the next time.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import attrs

from tests.support.commands import arena
from tests.support.provider import Provider, ScriptBrain, serving
from tests.support.seat import town
from tools.content import Text

EPISODES = 3


class Watchful:
    def __init__(self, script):
        self._script = script

    def play(self, news):
        news = [attrs.evolve(said, content=words_of(said)) for said in news]
        calls = [
            (name, {**arguments, "screenshot": True} if name == "wait_and_observe" else arguments)
            for name, arguments in self._script.play(news)
        ]
        looks = any(name in ("observe", "wait_and_observe") for name, _ in calls)
        return calls if looks else [*calls, ("observe", {})]


def words_of(said):
    return tuple(part for part in said.content if isinstance(part, Text))


def talkative(game, seed):
    brain, dice = ScriptBrain(Watchful(game.scripts["reference"]())), random.Random(seed)
    words = game.briefing.system_prompt.split()
    return lambda request: attrs.evolve(brain(request), thinking=" ".join(dice.sample(words, 150)))


def must_succeed(*arguments):
    done = arena(*arguments)
    assert done.returncode == 0, done.stderr + done.stdout


def play(runs, seed, *options):
    with serving(Provider(talkative(town(), seed))) as server:
        config, address = runs / "config.toml", server.base_url("anthropic")
        config.write_text(
            f'model = {{api = "anthropic", id = "stand-in", base_url = "{address}"}}\n',
            encoding="utf-8",
        )
        must_succeed("episode", config, "--out", runs, *options)


def megabytes(folder, pattern):
    return sum(path.stat().st_size for path in folder.rglob(pattern) if path.is_file()) / 1e6


def main():
    with tempfile.TemporaryDirectory() as scratch:
        runs = Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "runs")
        runs.mkdir(exist_ok=True)
        for seed in range(len(list(runs.glob("*/results.json"))), EPISODES):
            play(runs, seed)
        dataset, began = Path(scratch, "dataset"), time.perf_counter()
        must_succeed("publish", runs, "--out", dataset)
        seconds, pictures = time.perf_counter() - began, len(list(dataset.rglob("*.webp")))
        print(f"{'Measure':34}{'Figure':12}Goal")
        for measure, figure, goal in (
            ("arena publish, three episodes", f"{seconds:.1f} s", "30 s"),
            ("the dataset", f"{megabytes(dataset, '*'):.1f} MB", "115 MB"),
            ("  its videos", f"{megabytes(dataset, '*.mp4'):.1f} MB", ""),
            (f"  its {pictures} screenshots", f"{megabytes(dataset, '*.webp'):.1f} MB", ""),
        ):
            print(f"{measure:34}{figure:12}{goal}")


if __name__ == "__main__":
    main()
