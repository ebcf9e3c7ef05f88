"""Games of Oasis on the benchmark's seed, played by real commands: to time, and to time others on.

The model is the stand-in provider on loopback. It makes the `reference` script's moves, looks at
the screen whenever time has passed, and reasons at length, as a busy model would.
"""

import contextlib
import json
import os
import random
import shutil
from pathlib import Path

import attrs

from actors.journal.files import EVENTS, REPLAY
from tests.benchmarks.measuring import timed
from tests.support.commands import CONFIG, settings
from tests.support.provider import Provider, ScriptBrain, serving
from tests.support.seat import town
from tools.content import Text

USUAL_SECONDS, LARGE_SECONDS = 2000, 20_000
REASONING_WORDS = 150


class Watchful:
    """A script that asks for a screenshot with each of its replies, and is not shown it."""

    def __init__(self, script):
        self._script, self._turns, self._unread = script, 0, []

    def play(self, news):
        self._turns += 1
        self._unread += [attrs.evolve(said, content=words_of(said)) for said in news]
        if self._turns % 5 in (2, 4):  # takes no game time, and makes over 250 turns of a game
            return [("get_inventory", {})]
        news, self._unread = self._unread, []
        calls = [
            (name, {**arguments, "screenshot": True} if name == "wait_and_observe" else arguments)
            for name, arguments in self._script.play(news)
        ]
        looks = any(name in ("observe", "wait_and_observe") for name, _ in calls)
        return calls if looks else [*calls, ("observe", {})]


def words_of(said):
    return tuple(part for part in said.content if isinstance(part, Text))


def busy_brain(seed):
    game, dice = town(), random.Random(seed)
    brain = ScriptBrain(Watchful(game.scripts["reference"]()))
    words = game.briefing.system_prompt.split()

    def answer(request):
        return attrs.evolve(brain(request), thinking=" ".join(dice.sample(words, REASONING_WORDS)))

    return answer


@contextlib.contextmanager
def stand_in(brain):
    """Gives the [model] table that names it."""
    with serving(Provider(brain, keep=False)) as server:
        yield {"api": "anthropic", "id": "stand-in", "base_url": server.base_url("anthropic")}


def naming(model):
    return settings(**{f"model__{key}": value for key, value in model.items()})


def score_figures(inputs):
    """Plays the two games that make the seed's scale, unless the cache has them."""
    layout = "--scale", "town", "--map", "oasis", "--seed", inputs.seed
    return timed("score", *layout, "--net-worth", 9000, "--population", 90, "--popularity", 90)


def play(inputs, seconds, *options, command="episode"):
    """The finished command, and what it printed. The player is the script, unless `options` say."""
    if seconds == USUAL_SECONDS:
        score_figures(inputs)  # so that the game finds its scale ready, as it does on seed 0
    game = settings(game__seed=inputs.seed, game__seconds=seconds, run__video="false")
    done = timed(command, CONFIG, "--json", "--out", inputs.new_folder(), *game, *options)
    return done, json.loads(done.stdout)


def play_model(inputs, seconds):
    with stand_in(busy_brain(inputs.seed)) as model:
        done, printed = play(inputs, seconds, *naming(model))
    inputs.keep(f"model-{seconds}", printed["run_dir"])
    return done, printed


def model_run(inputs, seconds):
    return inputs.once(f"model-{seconds}", lambda: play_model(inputs, seconds)[1]["run_dir"])


def turns_of(run):
    return (run / EVENTS).read_bytes().count(b'"type":"turn_start"')


def linked_copy(run, target, change, journal=None):
    """With `change` made to the journal's first event. The other files are hard links."""
    first, rest = (journal or (run / EVENTS).read_bytes()).split(b"\n", 1)
    line = json.loads(first)
    change(line["event"])
    shutil.copytree(run, target, copy_function=os.link, ignore=shutil.ignore_patterns(EVENTS))
    (target / EVENTS).write_bytes(json.dumps(line).encode() + b"\n" + rest)
    return target


def killed_in_its_last_turn(inputs, run, model):
    """A copy of the run as a kill would have left it, to be played on by this model."""
    journal = (run / EVENTS).read_bytes()
    journal = journal[: journal.index(b"\n", journal.rindex(b'"type":"turn_start"')) + 1]
    target = inputs.new_folder() / run.name
    linked_copy(run, target, lambda started: started["config"]["model"].update(model), journal)
    for path in target.iterdir():
        if path.is_file() and path.name != EVENTS:
            path.unlink()
    shutil.copy(run / REPLAY, target)  # a resume appends to it, so it cannot be a link
    return target


def add_copy(run, folder, number):
    """As if one of ten models had played it, on a seed that the others have played too."""

    def change(started):
        started["id"] = str(number)
        started["config"]["model"]["id"] = f"copy-{number % 10}"
        started["config"]["game"]["seed"] = number // 10

    return linked_copy(run, Path(folder, str(number)), change)
