"""The config file, with the changes that `--set` makes to it."""

import copy
import math
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.game import Game, Plugin
from actors.model.settings import ModelSettings
from arena.plugins import find_plugin
from arena.textfiles import read_tables
from tools.fields import FieldError, field, nearest, parse, plain

Tables = dict[str, Any]


@attrs.frozen(kw_only=True)
class RunSettings:
    video: bool = field(default=True)
    interview: bool = field(default=True)
    wall_limit_minutes: float = field(default=360, least=0.001, most=math.inf)
    max_cost_usd: float = field(default=50, least=0, most=math.inf)


@attrs.frozen(kw_only=True)
class SeriesSettings:
    episodes: int = field(default=3, least=1, most=1000)
    learning: bool = field(default=True)


@attrs.frozen(kw_only=True)
class SweepSettings:
    models: tuple[ModelSettings, ...] = field("Default: [model].", default=(), most=1000)
    maps: tuple[str, ...] | None = field("Default: game.map.", default=None, least=1, most=1000)
    seeds: tuple[int, ...] | None = field("Default: game.seed.", default=None, least=1, most=10_000)
    workers: int = field(default=2, least=1, most=1000)
    max_cost_usd: float = field(default=200, least=0, most=math.inf)
    scheduler: str | None = field(default=None)


@attrs.frozen(kw_only=True)
class _File:
    game: dict[str, Any] = field(default=attrs.Factory(dict))
    model: ModelSettings = field(default=ModelSettings())
    run: RunSettings = field(default=RunSettings())
    series: SeriesSettings = field(default=SeriesSettings())
    sweep: SweepSettings = field(default=SweepSettings())


@attrs.frozen(kw_only=True)
class Config:
    kind: str
    plugin: Plugin[Any]
    game: Any  # the plug-in's own settings
    model: ModelSettings
    run: RunSettings
    series: SeriesSettings
    sweep: SweepSettings

    def make_game(self) -> Game[Any]:
        return self.plugin.game(self.game)

    def tables(self) -> Tables:
        """What decides one episode, as JSON, with every default filled in."""
        game = {"kind": self.kind, **plain(self.game)}
        return {"game": game, "model": plain(self.model), "run": plain(self.run)}


def read_config(path: Path, overrides: Sequence[str] = ()) -> Config:
    return config_from(overridden(read_tables(path), overrides), path.parent)


def config_from(tables: Mapping[str, Any], folder: Path = Path()) -> Config:
    """Paths in `tables` are relative to `folder`."""
    _refuse_misplaced(tables)
    try:
        file = parse(_File, tables, folder=folder)
        game = dict(file.game)
        kind = str(game.pop(_as_spelt("kind", game), "town")).strip().casefold()
        plugin = find_plugin(kind)
        settings = parse(plugin.settings, game, "game", folder, also=("kind",))
    except FieldError as error:
        raise BadInput(str(error)) from None
    return Config(
        kind=kind,
        plugin=plugin,
        game=settings,
        model=file.model,
        run=file.run,
        series=file.series,
        sweep=file.sweep,
    )


def overridden(tables: Tables, overrides: Sequence[str]) -> Tables:
    try:
        tables = copy.deepcopy(tables)
    except RecursionError:
        raise BadInput("The config's tables are nested too deeply.") from None
    for override in overrides:
        name, equals, text = override.partition("=")
        *parents, key = (part.strip() for part in name.split("."))
        if not (equals and parents and key):
            raise BadInput(f'--set takes table.key=value, such as game.map=desert, not "{name}".')
        table = tables
        for parent, following in zip(parents, (*parents[1:], None), strict=True):
            table = table.setdefault(_as_spelt(parent, table), {})
            if isinstance(table, list) and following is not None:  # as in sweep.models.0.id
                table = {str(index): item for index, item in enumerate(table)}
                if following not in table:
                    raise BadInput(f"--set {name}: {parent} has {len(table)}, counted from 0.")
            if not isinstance(table, dict):
                raise BadInput(f"--set {name}: {parent} is not a table.")
        table[_as_spelt(key, table)] = _value_of(text.strip())
    return tables


def _refuse_misplaced(tables: Mapping[str, Any]) -> None:
    """A line added at the end of a file lands in whichever table comes last."""
    homes = dict.fromkeys(("kind", "map", "seed", "seconds"), "game")
    homes |= dict.fromkeys(attrs.fields_dict(RunSettings), "run")
    homes |= dict.fromkeys(attrs.fields_dict(ModelSettings), "model")
    own = {
        "run": RunSettings,
        "model": ModelSettings,
        "series": SeriesSettings,
        "sweep": SweepSettings,
    }
    for name, table in tables.items():
        if name in homes:
            raise BadInput(f'"{name}" belongs under [{homes[name]}].')
        for key in table if name in own and isinstance(table, dict) else ():
            if key in homes and key not in attrs.fields_dict(own[name]):
                near = nearest(key, attrs.fields_dict(own[name]))
                hint = f" Or, under [{name}]: {near}" if near.startswith("Did") else ""
                raise BadInput(
                    f'Unknown key "{name}.{key}": it belongs under [{homes[key]}].{hint}'
                )


def _as_spelt(key: str, table: Tables) -> str:
    return next((other for other in table if other.casefold() == key.casefold()), key)


def _value_of(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return {"true": True, "false": False}.get(text.casefold(), text)
