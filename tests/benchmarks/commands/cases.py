"""What is timed: each case runs one command, on an input of the size that it is given."""

import json
import shutil
import subprocess
import time

import attrs

from arena.cache import cache_folder
from tests.benchmarks import games
from tests.benchmarks.games import model_run, naming, play, stand_in, turns_of
from tests.benchmarks.measuring import Child, timed
from tests.support.commands import ARENA, CONFIG, settings
from tests.support.provider import Answer
from tests.support.retro import efp
from tests.support.serving import config_file


@attrs.frozen
class Sizes:
    unit: str
    amounts: tuple  # small, usual, large; or only the first of those


SHORT_SECONDS = 20
NO_INPUT = Sizes("", (None,))
GAME = Sizes("s", (SHORT_SECONDS, games.USUAL_SECONDS, games.LARGE_SECONDS))
EMULATED = Sizes("s", (SHORT_SECONDS, 300, 3000))
RUNS = Sizes("runs", (2, 100, 1000))
SERIES = Sizes(f"games of {SHORT_SECONDS} s", (1, 3, 30))
SWEEP = Sizes(f"games of {SHORT_SECONDS} s", (1, 100, 1000))


@attrs.frozen
class Case:
    command: str
    what: str
    sizes: Sizes
    goal: str
    run: object  # (inputs, amount) -> a finished `Child`


CASES = []


def case(command, what="", sizes=NO_INPUT, goal=""):
    def add(run):
        CASES.append(Case(command, what, sizes, goal, run))
        return run

    return add


@case("--help", goal="0.2 s")
def help_page(inputs, _):
    return sorted((timed("--help") for _ in range(9)), key=lambda done: done.seconds)[4]


@case("version")
def version(inputs, _):
    return timed("version")


@case("init")
def init(inputs, _):
    return timed("init", inputs.new_folder())


@case("doctor")
def doctor(inputs, _):
    return timed("doctor", CONFIG, "--out", inputs.new_folder())


@case("serve", "until it is ready")
def serve(inputs, _):
    return until_it_says("watch_url", inputs, "serve")


@case("mcp", "until it lists its tools", goal="1.5 s")
def mcp(inputs, _):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "benchmark", "version": "0"}
    messages = (
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    )
    lines = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
    return until_it_says("inputSchema", inputs, "mcp", told=lines)


def until_it_says(word, inputs, command, told=""):
    arguments = command, CONFIG, "--out", inputs.new_folder(), *settings(game__seed=inputs.seed)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    child = Child([*ARENA, *arguments], encoding="utf-8", **pipes)
    print(told, end="", file=child.process.stdin, flush=True)
    assert any(word in line for line in child.process.stdout), f"{command} never said {word}"
    seconds = time.monotonic() - child.started
    child.process.terminate()
    child.wait(expected=None).seconds = seconds
    return child


@case("score", "of figures on a new seed, whose scale it has to play")
def score_figures(inputs, _):
    shutil.rmtree(cache_folder("anchors"), ignore_errors=True)
    return games.score_figures(inputs)


@case("episode", "by the script, no video", GAME, "15 s")
def script_episode(inputs, seconds):
    return play(inputs, seconds)[0]


@case("episode", "with its video", GAME, "60 s, 500 MB")
def filmed_episode(inputs, seconds):
    done, printed = play(inputs, seconds, *settings(run__video="true"))
    inputs.keep(f"filmed-{seconds}", printed["run_dir"])
    return done


@case("episode", "of an emulated game, by `random`, with its video", EMULATED)
def emulated_episode(inputs, seconds):
    folder = inputs.new_folder()
    config = config_file(folder, kind="retro", **efp(), seconds=seconds)
    options = settings(model__api="scripted", model__id="random", run__video="true")
    return timed("episode", config, "--out", folder, *options)


@case("episode", "by the model, no video", GAME)
def model_episode(inputs, seconds):
    return games.play_model(inputs, seconds)[0]


@case("verify", "of the model's game", GAME, "15 s")
def verify(inputs, seconds):
    return timed("verify", model_run(inputs, seconds))


def waits(request):
    return Answer("Waiting.", [("wait_and_observe", {"seconds": 300})])


@case("resume", "of it, in its last turn", GAME, "15 s")
def resume(inputs, seconds):
    with stand_in(waits) as model:
        run = games.killed_in_its_last_turn(inputs, model_run(inputs, seconds), model)
        return timed("resume", run, *naming(model), *settings(run__interview="false"))


@case("fork", "of it, at its last turn", GAME)
def fork(inputs, seconds):
    run = model_run(inputs, seconds)
    with stand_in(waits) as model:
        options = "--out", inputs.new_folder(), *naming(model), *settings(run__interview="false")
        return timed("fork", run, "--turn", turns_of(run) - 1, *options)


@case("score", "of it", Sizes("s", (None, games.USUAL_SECONDS)))
def score(inputs, seconds):
    """Only a game of the map's own length has a score."""
    return seconds and timed("score", model_run(inputs, seconds))


@case("timing", "of it", GAME)
def timing(inputs, seconds):
    return timed("timing", model_run(inputs, seconds))


@case("analyse", "of it", GAME)
def analyse(inputs, seconds, *options):
    with stand_in(lambda request: Answer("It built a town.")) as model:
        return timed("analyse", model_run(inputs, seconds), "--again", *naming(model), *options)


@case("publish", "of it", GAME)
def publish(inputs, seconds):
    return timed("publish", model_run(inputs, seconds), "--out", inputs.new_folder())


@case("site", "of it", GAME)
def site_of_one(inputs, seconds):
    out = inputs.keep(f"site-of-{seconds}-seconds", inputs.new_folder())
    return timed("site", model_run(inputs, seconds), "--out", out)


def filmed_run(inputs):
    filmed = settings(run__video="true")
    return inputs.once(
        f"filmed-{games.USUAL_SECONDS}",
        lambda: play(inputs, games.USUAL_SECONDS, *filmed)[1]["run_dir"],
    )


def many_runs(inputs, count):
    def copies():
        folder = inputs.new_folder()
        for number in range(count):
            games.add_copy(filmed_run(inputs), folder, number)
        return folder

    return inputs.once(f"runs-{count}", copies)


@case("site", "of many", RUNS, "large: 60 s")
def site_of_many(inputs, count):
    out = inputs.keep(f"site-of-{count}-runs", inputs.new_folder())
    return built(count, many_runs(inputs, count), "--out", out)


@case("site", "after one more", RUNS, "large: 5 s")
def site_after_one_more(inputs, count):
    one_more = games.add_copy(filmed_run(inputs), inputs.new_folder(), count)
    site = (inputs.folder / f"site-of-{count}-runs").resolve()
    return built(1, many_runs(inputs, count), one_more, "--out", site)


def built(pages, *arguments):
    done = timed("site", *arguments, "--json")
    assert json.loads(done.stdout)["pages_made"] == pages, done.stdout
    return done


@case("compare", "of many", RUNS)
def compare(inputs, count):
    return timed("compare", many_runs(inputs, count))


@case("analyse", "of one beside many", RUNS)
def analyse_beside(inputs, count):
    return analyse(inputs, games.USUAL_SECONDS, "--beside", many_runs(inputs, count))


@case("series", sizes=SERIES)
def series(inputs, count):
    return play(inputs, SHORT_SECONDS, *settings(series__episodes=count), command="series")[0]


def play_sweep(inputs, count):
    seeds = [inputs.seed + number for number in range(count)]
    options = settings(sweep__seeds=seeds, sweep__maps='["oasis"]')
    return play(inputs, SHORT_SECONDS, *options, command="sweep")


def swept(inputs, count):
    return inputs.once(f"sweep-{count}", lambda: play_sweep(inputs, count)[1]["sweep_dir"])


@case("sweep", "on two workers", SWEEP)
def sweep(inputs, count):
    done, printed = play_sweep(inputs, count)
    inputs.keep(f"sweep-{count}", printed["sweep_dir"])
    return done


@case("verify", "of the sweep", SWEEP)
def verify_sweep(inputs, count):
    return timed("verify", swept(inputs, count))


@case("publish", "of the sweep", SWEEP)
def publish_sweep(inputs, count):
    return timed("publish", swept(inputs, count), "--out", inputs.new_folder())
