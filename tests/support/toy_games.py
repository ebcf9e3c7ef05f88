"""The toy as two installed games, and a stand-in model for them that costs ten cents a reply.

`toy` has maps and seeds, and replays. `lone` is like a retail game: it has neither, takes the whole
machine, does not replay, and is gone once an attempt at it has ended.
"""

import contextlib
import json
import os
import threading
import time
from typing import Literal

import attrs

from actors.endings import Cause, Ended
from actors.game import Plugin
from actors.journal.files import EVENTS
from tests.support.episodes import ANSWERS, BEGIN, SILENT
from tests.support.programs import ROOT
from tests.support.provider import Answer, Fault
from tests.support.toy import SteppedToy, toy_game
from tools.fields import field

REPLY_USD = 0.1
TURNS = 3
REPLIES = 1 + TURNS  # with the preparation


@attrs.frozen(kw_only=True)
class ToySettings:
    map: Literal["plain", "hills"] = field(default="plain")
    seed: int = field(default=0, least=0)


@attrs.frozen
class LoneSettings:
    pass


def _toy(settings):
    def open_toy(folder, moment):
        device = SteppedToy()
        device.presses = settings.seed + 10 * (settings.map == "hills")
        return contextlib.nullcontext(device)

    return attrs.evolve(toy_game(seconds=30 * TURNS), title=settings.map, open=open_toy)


def open_lone(folder, moment):
    if moment:
        raise Ended(Cause.GAME_LOST, "The game has been closed.")
    return contextlib.nullcontext(SteppedToy())


def _lone(settings):
    game = toy_game(seconds=30 * TURNS)
    return attrs.evolve(game, open=open_lone, pace=attrs.evolve(game.pace, replays=False))


TOY = Plugin(ToySettings, _toy, package="tests.support.toy")
LONE = Plugin(LoneSettings, _lone, package="tests.support.toy", exclusive=True)


def install(folder, monkeypatch):
    """For this process and for those that it starts."""
    about = folder / "toy_games-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: toy-games\nVersion: 1\n", encoding="utf-8")
    points = f"[arena.games]\ntoy = {__name__}:TOY\nlone = {__name__}:LONE\n"
    (about / "entry_points.txt").write_text(points, encoding="utf-8")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (folder, ROOT))))


def brain(request):
    """The model `press-N` presses N times a turn, and `mute` never calls a tool."""
    name, asked = request.body["model"], request.last_text
    if not request.replies:
        return BEGIN
    if "## One" in asked:
        return ANSWERS
    if "Your playbook so far" in asked:
        return Answer(f"Lesson {asked.count('Lesson') + 1}. " + "Lesson. " * asked.count("Lesson"))
    if name == "mute":
        return SILENT
    presses = [("press", {})] * int(name.partition("-")[2])
    # Ids would otherwise be numbered over all episodes, and their length counts in the tokens.
    return Answer("Playing.", (*presses, ("wait", {"seconds": 30})), call_id="call")


def model(server, name="press-1", **more):
    table = {
        "api": "openai-chat",
        "id": name,
        "base_url": server.base_url(),
        "max_tokens": 50,  # as long as every reply is, so that an estimate is exact
        "prices": {"input": 0, "output": REPLY_USD / 50 * 1e6},
    }
    return table | more


def write_config(folder, kind="toy", run=(), **tables):
    def toml(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
        return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)

    run = {"video": False, "interview": False, **dict(run)}
    tables = {"game": {"kind": kind}, "run": run, **tables}
    path = folder / "config.toml"
    path.write_text("\n".join(f"{k} = {toml(v)}" for k, v in tables.items()), encoding="utf-8")
    return path


class Trap:
    """As a provider's `faults`: leaves the first request that `matches` unanswered."""

    def __init__(self, matches):
        self._matches, self._sprung, self.request = matches, threading.Event(), None

    def __call__(self, number, request):
        if self.request is None and self._matches(number, request):
            self.request = request
            self._sprung.set()
            return Fault("slow", seconds=600)
        return None

    def wait(self, process):
        while not self._sprung.wait(0.05):
            assert process.poll() is None, process.communicate()


def journals(folder):
    return sorted(folder.rglob(EVENTS))


def until(condition):
    while not condition():
        time.sleep(0.02)
