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
from tools.fields import FieldError, field, parse, plain

MOST_BYTES = 1_000_000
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


def read_tables(path: Path) -> Tables:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_BYTES + 1)
        if len(text) > MOST_BYTES:
            raise BadInput(f"{path} is over 1 MB, so it is not a config file.")
        return tomllib.loads(text)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        hint = " Put a Windows path in 'single quotes'." if "\\" in text else ""
        raise BadInput(f"{path} is not valid TOML: {error}.{hint}") from None


def config_from(tables: Mapping[str, Any], folder: Path = Path()) -> Config:
    """Paths in `tables` are relative to `folder`."""
    try:
        file = parse(_File, tables, folder=folder)
        game = {key.strip().casefold(): value for key, value in file.game.items()}
        kind = str(game.pop("kind", "town")).strip().casefold()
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
    tables = copy.deepcopy(tables)
    for override in overrides:
        name, equals, text = override.partition("=")
        *parents, key = (part.strip() for part in name.split("."))
        if not (equals and parents and key):
            raise BadInput(f'--set takes table.key=value, such as game.map=desert, not "{name}".')
        table = tables
        for parent in parents:
            table = table.setdefault(_as_spelt(parent, table), {})
            if not isinstance(table, dict):
                raise BadInput(f"--set {name}: {parent} is not a table.")
        table[_as_spelt(key, table)] = _value_of(text.strip())
    return tables


def _as_spelt(key: str, table: Tables) -> str:
    return next((other for other in table if other.casefold() == key.casefold()), key)


def _value_of(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return {"true": True, "false": False}.get(text.casefold(), text)
