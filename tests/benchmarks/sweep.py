"""How well a sweep uses two cores. Options: `models` or `scripts`, for that half alone."""

import json
import os
import statistics
import sys

from actors.model.context.handoff import HANDOFF_INSTRUCTION
from tests.benchmarks.inputs import shared_inputs
from tests.benchmarks.measuring import FIGURES, print_table, timed
from tests.support.provider import HANDOFF, Answer, Fault, Provider, serving

TURNS, REPLY_SECONDS, AT_ONCE = 80, 2, 16
GAME_SECONDS = 2000
PAIRS = 3


def brain(request):
    """A whole game in 80 turns, each with a screenshot."""
    if not request.replies:
        return Answer("BEGIN")
    if request.last_text.endswith(HANDOFF_INSTRUCTION):
        return Answer(HANDOFF)
    return Answer("Playing.", [("wait_and_observe", {"seconds": GAME_SECONDS / TURNS})])


def swept(inputs, config):
    """The finished command, and its episodes. Its cache is empty."""
    folder = inputs.new_folder()
    (folder / "config.toml").write_text(config, encoding="utf-8")
    os.environ["ARENA_CACHE_DIR"] = str(folder / "cache")
    done = timed("sweep", folder / "config.toml", "--out", folder, "--json")
    return done, json.loads(done.stdout)["episodes"]


def models(inputs):
    provider = Provider(brain, lambda *_: Fault("slow", seconds=REPLY_SECONDS), keep=False)

    def play(count):
        table = f'api = "anthropic", base_url = "{server.base_url("anthropic")}"'
        listed = ", ".join(f'{{id = "stand-in-{n}", {table}}}' for n in range(count))
        config = f"""
            run = {{video = false, interview = false}}
            sweep = {{workers = {count}, models = [{listed}]}}
        """
        return swept(inputs, config)

    with serving(provider) as server:
        one, (episode,) = play(1)
        yield f"one episode of {episode['turns']} turns", f"{one.seconds:.0f} s", ""
        many, _ = play(AT_ONCE)
    yield f"{AT_ONCE} at once", f"{many.seconds / one.seconds:.2f} times as long", "1.5"
    yield "processor time of each", f"{many.cpu_seconds() / AT_ONCE:.1f} s", ""


def scripts(inputs):
    """On the standard maps and two new layouts of each, whose scale is part of the work.

    One worker and two take turns, on other layouts for each pair.
    """

    def play(workers, seed):
        config = f"""
            run.video = false
            [sweep]
            models = [{{id = "reference"}}, {{id = "random"}}]
            maps = ["oasis", "desert"]
            seeds = [0, {seed}, {seed + 1}]
            workers = {workers}
        """
        return swept(inputs, config)[0].seconds

    seeds = range(inputs.seed, inputs.seed + 2 * PAIRS, 2)
    pairs = [(play(1, seed), play(2, seed)) for seed in seeds]
    alone = statistics.median(one for one, _ in pairs)
    yield "12 scripted episodes on one worker", f"{alone:.0f} s", ""
    gains = ", ".join(f"{one / two:.2f}" for one, two in pairs)
    yield "on two workers, in each pair", f"{gains} times as fast", "1.8"


def main():
    halves = {"models": models, "scripts": scripts}
    with shared_inputs() as inputs:
        print_table(
            FIGURES, (row for name in sys.argv[1:] or halves for row in halves[name](inputs))
        )


if __name__ == "__main__":
    main()
