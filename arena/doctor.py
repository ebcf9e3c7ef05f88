"""`arena doctor`: checks the machine, the model's endpoint and the game, before money is spent."""

import importlib.metadata
import json
import os
import platform
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from actors.endings import BadInput, Ended
from actors.findings import Finding, Tell
from actors.game import Game, Unavailable
from actors.model.endpoint import Endpoint
from actors.model.one_off import check_endpoint
from actors.scrub import Private, scrub
from arena.cache import cache_folder
from arena.config import Config
from arena.runs.starting import source_for

GIB = 1 << 30
ROOM_NEEDED = 1 * GIB  # the pictures and video of the longest episode, several times over


async def examine(config: Config, out: Path, tell: Tell) -> None:
    """Raises BadInput if the config describes no game."""
    game = config.make_game()
    _machine(config, out, tell)
    await _model(config, game, tell)
    if config.plugin.check:
        await config.plugin.check(config.game, out, tell)
    else:
        tell(await _opens(game))


def _machine(config: Config, out: Path, tell: Tell) -> None:
    tell(_folder("output folder", out, "Choose another with --out.", ROOM_NEEDED))
    tell(_folder("cache folder", cache_folder(""), "Set ARENA_CACHE_DIR to another."))
    if config.run.video:
        tell(_encoder())


def _folder(subject: str, folder: Path, remedy: str, room: int = 0) -> Finding:
    """Creates nothing: a folder that is not there yet is judged by the nearest one that is."""
    folder = folder.absolute()
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        with tempfile.TemporaryDirectory(dir=nearest):
            free = shutil.disk_usage(nearest).free
    except (OSError, StopIteration) as error:
        return Finding(subject, False, f"{folder} cannot be written: {error}. {remedy}")
    if free < room:
        return Finding(subject, False, f"{folder} has only {free / GIB:.1f} GiB free. {remedy}")
    return Finding(subject, True, f"{folder} can be written, and has {free / GIB:,.0f} GiB free.")


def _encoder() -> Finding:
    remedy = (
        "Reinstall av from its wheel (pip install --force-reinstall av), or set run.video = false."
    )
    try:
        import av

        av.Codec("libx264", "w")
    except (ImportError, ValueError) as error:
        return Finding("video", False, f"There is no H.264 encoder: {error}. {remedy}")
    return Finding("video", True, "The H.264 encoder is there.")


async def _model(config: Config, game: Game[object], tell: Tell) -> None:
    try:
        source = source_for(config, game)
    except BadInput as error:
        tell(Finding("model", False, str(error)))
        return
    if not isinstance(source, Endpoint):
        tell(Finding("model", True, f'"{config.model.id}" is a script, and needs no endpoint.'))
        return
    for finding in await check_endpoint(source):
        tell(finding)


async def _opens(game: Game[object]) -> Finding:
    try:
        async with game.open(None, None) as device:
            sample = await device.read()
            height, width, _ = (await device.grab(None)).shape
    except (Ended, BadInput) as error:
        return Finding("game", False, str(error))
    if isinstance(sample, Unavailable):
        return Finding("game", False, f"{game.title} opens, but cannot be read: {sample.reason}")
    return Finding("game", True, f"{game.title} opens, can be read, and draws {width} x {height}.")


def line(finding: Finding) -> str:
    return f"{'ok' if finding.passed else 'FAIL':<4}  {finding.subject}: {finding.detail}"


def report(config: Config, findings: Sequence[Finding]) -> str:
    """For a bug ticket: without keys, home folder, user name or host name."""
    tables = config.tables()
    tables["model"] = {name: tables["model"].get(name) for name in ("api", "id")}
    text = "\n".join(
        (
            f"arena {importlib.metadata.version('arena-harness')}",
            f"Python {platform.python_version()} on {platform.system()} {platform.release()}, "
            f"{platform.machine()}, {os.cpu_count()} cores",
            f"Desktop: {os.environ.get('XDG_CURRENT_DESKTOP', '-')} "
            f"{os.environ.get('XDG_SESSION_TYPE', '')}",
            *(
                f"{table}.{key} = {value if isinstance(value, str) else json.dumps(value)}"
                for table, values in tables.items()
                for key, value in values.items()
            ),
            "",
            *map(line, findings),
            "",
        )
    )
    key = os.environ.get(config.model.api_key_env or "", "").strip()
    return scrub(text, Private.here([key] if key else []))
