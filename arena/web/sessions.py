"""What is served: free play, or a scored run of an outside agent or a person."""

import contextlib
import hashlib
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any

import attrs

from actors.episode import Episode, run_episode
from actors.game import Scale
from actors.journal.files import read_entries
from actors.past import Past
from arena.config import Config
from arena.runs.folders import create_run_folder, slug
from arena.runs.playing import OpenRun, open_run
from arena.runs.starting import first_event
from arena.runs.trust import remember
from arena.web.host import Host, Mode
from arena.web.http.address import Address, lasting_address, new_address
from arena.web.parsing import Json
from arena.web.play.saving import Saving
from arena.web.play.slots import Slots
from tools.controls import NO_BUDGET

FREE_PLAY = "free-play"  # a folder, beside the runs


@attrs.frozen
class Session:
    host: Host
    address: Address
    attempt: Callable[[], Awaitable[Json]]  # plays until the game ends, and gives its result
    saving: Saving | None = None
    run: OpenRun | None = None


@contextlib.contextmanager
def open_session(config: Config, mode: Mode, port: int, out: Path) -> Iterator[Session]:
    """Raises `BadInput` before anything is started."""
    if mode is Mode.FREE:
        yield free_play(config, port, out)
        return
    started, address = first_event(config, config.make_game(), mode.value), new_address(port)
    started.config["model"] = {}  # whatever the file names, no model of ours plays
    remember(config)
    with open_run(create_run_folder(out, started), trusted=True) as run:
        yield scored(run, address)


def free_play(config: Config, port: int, out: Path) -> Session:
    """The ordinary episode, with no end, no scale and no folder."""

    async def no_scale(first: object) -> Scale[Any]:
        return Scale(score=None, unscored="this is free play.")

    game = config.make_game()
    pace = attrs.evolve(game.pace, replays=False)  # with no record, no turn needs a state hash
    game = attrs.evolve(game, pace=pace, budget_ticks=NO_BUDGET, scale=no_scale)
    started, folder = first_event(config, game, "agent"), _free_play_folder(out, game.title)
    host = Host(game, started, Mode.FREE)

    async def attempt() -> Json:
        ending = await run_episode(
            Episode(
                game=host.shown_game,
                past=Past([started]),
                source=None,
                watchers=[host.watch],
                outside=host.play,
            )
        )
        return {"outcome": ending.outcome, "cause": ending.cause, "reason": ending.detail}

    address = lasting_address(port, folder)
    return Session(host, address, attempt, Saving(host, Slots(folder.resolve())))


def _free_play_folder(out: Path, title: str) -> Path:
    """A slug alone would give all titles in Chinese the same save slots."""
    digest = hashlib.sha256(title.encode(errors="backslashreplace")).hexdigest()
    return out / FREE_PLAY / f"{slug(title)}-{digest[:8]}"


def scored(run: OpenRun, address: Address) -> Session:
    host = host_of(run, Mode(run.summary.started.player))

    async def attempt() -> Json:
        await run.play([host.watch], game=host.shown_game, outside=host.play)
        return result_of(run)

    return Session(host, address, attempt, run=run)


def result_of(run: OpenRun) -> Json:
    scale = run.summary.scale
    return run.summary.brief(run.folder) | {"unscored": scale and scale.unscored}


def host_of(run: OpenRun, mode: Mode) -> Host:
    """With the log and the charts of all that earlier attempts played."""
    assert run.episode is not None
    host = Host(run.episode.game, run.summary.started, mode)
    for entry in read_entries(run.folder):
        host.activity(entry)
    return host
