"""From a config to a new run's folder. All that can be refused is refused here, before play."""

import os
import subprocess
import uuid
from importlib.metadata import version
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.events import RunStarted
from actors.game import Game
from actors.model.endpoint import Endpoint, resolve
from actors.model.messages import Script
from actors.past import opening
from arena.config import Config
from arena.runs.folders import create_run_folder
from arena.runs.trust import remember
from arena.versions import benchmark_of
from tools.fields import nearest
from tools.notes import PLAYBOOK_TOOLS, Notes, Page


def start_run(
    config: Config,
    parent: Path,
    *,
    playbook: Page | None = None,
    series: dict[str, Any] | None = None,
) -> Path:
    """Make the folder of a new episode in `parent`. `play_run` then plays it."""
    notes = Notes(playbook=playbook)
    game = game_for(config, notes)
    source_for(config, game)
    remember(config)
    return create_run_folder(parent, first_event(config, game, notes=notes, series=series))


def first_event(
    config: Config, game: Game[Any], player: str | None = None, **particulars: Any
) -> RunStarted:
    return opening(
        game,
        uuid.uuid4().hex,
        player or ("script" if config.model.api == "scripted" else "model"),
        config=config.tables(),
        benchmark=attrs.asdict(benchmark_of(config.plugin.package)),
        harness=harness(),
        **particulars,
    )


def game_for(config: Config, notes: Notes) -> Game[Any]:
    game = config.make_game()
    if notes.playbook is None:
        return game
    return attrs.evolve(game, tools=(*game.tools, *PLAYBOOK_TOOLS))


def source_for(config: Config, game: Game[Any]) -> Endpoint | Script:
    model = config.model
    if model.api != "scripted":
        return resolve(model, config.run.max_cost_usd, os.environ)
    if model.id is None:
        scripts = ", ".join(game.scripts) or "none for this game"
        raise BadInput(f"model.id is required: a model's name, or a script's ({scripts}).")
    if model.id not in game.scripts:
        raise BadInput(
            f'model.id cannot be "{model.id}" while model.api is "scripted". '
            f"{nearest(model.id, game.scripts)} For a model, set model.api to openai-chat, "
            "openai-responses or anthropic."
        )
    return game.scripts[model.id]()


def harness() -> dict[str, Any]:
    """Arena's version, and its commit if it runs from a clone."""
    root, commit, dirty = Path(__file__).parents[2], None, None
    if (root / ".git").exists():
        try:
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            found = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
            commit, _, mark = found.stdout.strip().partition("-")
            dirty = bool(mark)
        except (OSError, subprocess.CalledProcessError):
            pass
    return {"name": "arena", "version": version("arena-harness"), "commit": commit, "dirty": dirty}
