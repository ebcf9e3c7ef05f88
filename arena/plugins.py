"""Finding a game by its `arena.games` entry point."""

from importlib.metadata import EntryPoint, entry_points
from typing import Any

from actors.endings import BadInput
from actors.game import Plugin
from tools.fields import nearest


def installed() -> dict[str, EntryPoint]:
    """By the name that `game.kind` gives."""
    return {point.name.casefold(): point for point in entry_points(group="arena.games")}


def find_plugin(kind: str) -> Plugin[Any]:
    found = installed()
    if not found:
        raise BadInput("No game is installed. Install Arena first: pip install .")
    if kind not in found:
        raise BadInput(f'game.kind cannot be "{kind}". {nearest(kind, found)}')
    try:
        plugin = found[kind].load()
    except (ImportError, AttributeError) as error:
        raise BadInput(f'The game "{kind}" could not be loaded: {error}') from error
    if not isinstance(plugin, Plugin):
        raise BadInput(f"{found[kind].value} is not an actors.game.Plugin.")
    return plugin
