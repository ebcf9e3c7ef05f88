"""Makes an archive of everything that users store, with whichever Arena is on the path.

Run it once for each release that changes a format or the version of Town's rules:

    python -m tests.stored.making tests/stored/NAME.tar.xz

All is as that Arena wrote it, with two exceptions: each picture is a thumbnail of itself, to keep
the archive small, and the name of the machine is taken out of the sweep.
"""

import json
import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from PIL import Image

from actors.model.context.handoff import HANDOFF_INSTRUCTION
from tests.support.commands import arena, settings
from tests.support.provider import Answer, Fault, Provider, serving
from tests.support.serving import serving as serving_a_game

# What the Arena that made an archive printed of it, and what it made of the unfinished samples.
EXPECTED = "expected.json"
NO_CAP = settings(run__max_cost_usd="inf")
GO_ON = {"stopped": NO_CAP, "series": NO_CAP, "sweep": settings(sweep__max_cost_usd="inf")}

TURNS = (
    (("status", {}), ("notebook_write", {"revision": 0, "text": "Wood first. 木材"})),
    (("place_near", {"building": "Hovel", "anchor": "keep"}), ("no_such_tool", {})),
    (("update_plan", {"plan": [{"step": "Wait", "status": "in_progress"}]}), ("observe", {})),
    (("wait_and_observe", {"seconds": 30, "screenshot": False}),),
)
WAIT = "wait_and_observe", {"seconds": 300, "screenshot": False}


def brain(request):
    """It remembers nothing, so another process can play on where this one stopped."""
    asked = request.last_text
    if not request.replies:
        return Answer("BEGIN")
    if headings := [line for line in asked.splitlines() if line.startswith("## ")]:
        return Answer("\n".join(f"{line}\nThe stand-in's answer." for line in headings))
    if asked.endswith(HANDOFF_INSTRUCTION) or "Your playbook so far" in asked:
        return Answer("Build a hovel, then wait.")
    calls = TURNS[min(len(request.replies), len(TURNS)) - 1]
    return Answer("Playing.", calls, thinking="The town needs room.", call_id="call")


def printed(*arguments, code=0):
    done = arena(*arguments, "--json")
    assert done.returncode == code, done.stderr
    return done.json


def play(samples, config, server):
    def sample(name, command, api, *options, code):
        model = settings(model__api=api, model__base_url=server.base_url(api))
        printed(command, config, *model, *options, "--out", samples / name, code=code)

    server.provider.faults = {2: Fault(status=429, headers={"retry-after": "0"})}
    sample("finished", "episode", "anthropic", *settings(run__interview="true"), code=0)
    sample("stopped", "episode", "openai-responses", *settings(run__max_cost_usd=0.035), code=3)
    sample("sweep", "sweep", "openai-chat", *settings(sweep__max_cost_usd=0.09), code=3)
    in_episode_2 = server.provider.count + 8
    server.provider.faults = dict.fromkeys((in_episode_2, in_episode_2 + 1), Fault(status=401))
    sample("series", "series", "openai-chat", code=3)


def play_from_outside(samples, config):
    """A whole scored game, and a save in free play. Returns the town that the save holds."""
    whole = settings(game__seconds=2000)
    with serving_a_game("serve", config, *whole, "--scored", "--out", samples / "agent") as server:
        server.call(TURNS[1][0][0], **TURNS[1][0][1])
        while not server.call(WAIT[0], **WAIT[1])["ended"]:
            pass
    with serving_a_game("serve", config, "--out", samples / "saves") as server:
        server.call(TURNS[1][0][0], **TURNS[1][0][1])
        server.post("save", {"name": "hovel"}).raise_for_status()
        server.post("load", {"name": "hovel"}).raise_for_status()
        town = server.call("status")["content"]
    for file in samples.glob("saves/*/*/*"):
        if file.suffix != ".state":  # the secrets in the server's address
            file.unlink()
    return town


def shrink(samples):
    for file in [*samples.rglob("*.jpg"), *samples.rglob("*.png")]:
        with Image.open(file) as picture:
            picture.resize((64, 36)).save(file)
    (state,) = samples.glob("sweep/*/sweep.json")
    sweep = json.loads(state.read_bytes())
    for result in sweep["results"]:
        result["machine"] = result["machine"] and "a-machine"
    state.write_text(json.dumps(sweep, indent=1) + "\n", encoding="utf-8")


def read_back(samples):
    return {
        journal.parent.relative_to(samples).as_posix(): {
            command: arena(command, journal.parent, "--json").json
            for command in ("score", "timing")
        }
        for journal in sorted(samples.rglob("events.jsonl"))
    }


def results_of(resumed):
    """What `resume` printed, without the folders."""
    return [
        {name: value for name, value in episode.items() if name != "run_dir"}
        for episode in resumed.get("episodes", [resumed])
    ]


def make(scratch):
    samples, config = scratch / "samples", scratch / "config.toml"
    config.write_text(
        """
        game.seconds = 20
        model = {id = "stand-in", prices = {input = 1, output = 4}}
        run = {video = false, interview = false}
        series.episodes = 2
        sweep = {seeds = [0, 1], workers = 1}
        """,
        encoding="utf-8",
    )
    with serving(Provider(brain)) as server:
        play(samples, config, server)
        expected = {"address": server.base_url("anthropic")}
        expected["saved"] = play_from_outside(samples, config)
        shrink(samples)
        printed("analyse", samples / "finished")
        printed("publish", samples / "finished", "--out", samples / "bundle")
        copy = shutil.copytree(samples, scratch / "resumed")
        expected["resumed"] = {
            name: results_of(printed("resume", *(copy / name).iterdir(), *options))
            for name, options in GO_ON.items()
        }
    expected["runs"] = read_back(samples)
    (samples / EXPECTED).write_text(json.dumps(expected, indent=1), encoding="utf-8")
    return samples


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(sys.argv[1], "w:xz") as archive:
        os.environ["ARENA_CACHE_DIR"] = str(Path(scratch, "cache"))
        archive.add(make(Path(scratch)), ".", filter=anonymous)
