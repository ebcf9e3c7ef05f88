"""How well a sweep uses two cores: python -m tests.benchmarks.sweep [models] [scripts]"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from actors.model.context import HANDOFF_INSTRUCTION
from tests.support.commands import ARENA
from tests.support.provider import HANDOFF, Answer, Fault, Provider, serving

TURNS, REPLY_SECONDS, AT_ONCE = 80, 2, 16
GAME_SECONDS = 2000


def brain(request):
    """A whole game in 80 turns, each with a screenshot."""
    if not request.replies:
        return Answer("BEGIN")
    if request.last_text.endswith(HANDOFF_INSTRUCTION):
        return Answer(HANDOFF)
    return Answer("Playing.", [("wait_and_observe", {"seconds": GAME_SECONDS / TURNS})])


def timed(folder, config, *, cache):
    """The wall and processor seconds of a sweep, and what it printed."""
    (folder / "config.toml").write_text(config, encoding="utf-8")
    command = [*ARENA, "sweep", folder / "config.toml", "--out", folder, "--json"]
    environment = os.environ | {"ARENA_CACHE_DIR": str(folder / cache)}
    began, before = time.perf_counter(), os.times()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert done.returncode == 0, done.stderr
    processor = sum(os.times()[2:4]) - sum(before[2:4])
    return time.perf_counter() - began, processor, json.loads(done.stdout)["episodes"]


def models(folder):
    provider = Provider(brain, lambda *_: Fault("slow", seconds=REPLY_SECONDS), keep=False)

    def play(count):
        table = f'api = "anthropic", base_url = "{server.base_url("anthropic")}"'
        listed = ", ".join(f'{{id = "stand-in-{n}", {table}}}' for n in range(count))
        config = f"""
            run = {{video = false, interview = false}}
            sweep = {{workers = {count}, models = [{listed}]}}
        """
        return timed(folder, config, cache="cache")

    with serving(provider) as server:
        one, _, (episode,) = play(1)
        yield f"one episode of {episode['turns']} turns", f"{one:.0f} s", ""
        many, processor, _ = play(AT_ONCE)
    yield f"{AT_ONCE} at once", f"{many / one:.2f} times as long", "1.5"
    yield "processor time of each", f"{processor / AT_ONCE:.1f} s", ""


def scripts(folder):
    """On new seeds and with an empty cache, so the scale's own games are part of it."""

    def play(workers):
        config = f"""
            run.video = false
            [sweep]
            models = [{{id = "reference"}}, {{id = "random"}}]
            maps = ["oasis", "desert"]
            seeds = [0, 1, 2]
            workers = {workers}
        """
        return timed(folder, config, cache=f"cache-{workers}")

    (one, _, episodes), (two, _, _) = play(1), play(2)
    yield f"{len(episodes)} scripted episodes on one worker", f"{one:.0f} s", ""
    yield "on two workers", f"{one / two:.2f} times as fast", "1.8"


def main():
    parts = {"models": models, "scripts": scripts}
    print(f"{'Measure':40}{'Figure':22}Goal")
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            for measure, figure, goal in parts[name](Path(folder)):
                print(f"{measure:40}{figure:22}{goal}", flush=True)


if __name__ == "__main__":
    main()
