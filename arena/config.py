"""The config file, with the changes that `--set` makes to it."""

import copy
import math
import os
import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.game import Game, Plugin
from actors.model.settings import ModelSettings
from arena.plugins import find_plugin
from arena.textfiles import read_tables
from tools.fields import FieldError, field, parse, plain

Tables = dict[str, Any]
_DOUBLE_BRACKETS = "Each of a sweep's models is a [[sweep.models]] table, in double brackets."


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
    if not os.path.lexists(path):
        raise BadInput(f"There is no file {path}. `arena init` writes a config to start from.")
    tables = overridden(read_tables(path), overrides)
    config = config_from(tables, path.parent)
    for name, file in _paths_of(config.game).items():
        if re.search(r"[\b\t\n\f\r]", str(file)):  # TOML has read "D:\new" as two lines
            raise BadInput(f"game.{name} is garbled. Put a Windows path in 'single quotes'.")
        if f"game.{name}" in names_set_by(overrides) and not os.path.lexists(file):
            # It is not beside the config, so it was typed as seen from the working folder.
            from_here = _paths_of(config_from(tables).game)[name]
            config = attrs.evolve(config, game=attrs.evolve(config.game, **{name: from_here}))
    return config


def config_from(tables: Mapping[str, Any], folder: Path = Path()) -> Config:
    """Paths in `tables` are relative to `folder`."""
    _refuse_misplaced(tables)
    try:
        file = parse(_File, tables, folder=folder)
    except FieldError as error:
        raise BadInput(str(error)) from None
    game = dict(file.game)
    written = str(game.pop(_as_spelt("kind", game), "town"))
    kind = unicodedata.normalize("NFKC", written).strip().casefold()
    plugin = find_plugin(kind)
    try:
        settings = parse(plugin.settings, game, "game", folder, also=("kind",))
    except FieldError as error:  # each game has its own keys, so the kind may be what is wrong
        raise BadInput(f'{error} (game.kind is "{kind}".)') from None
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
    """A copy of `tables`, with each `table.key=value` applied."""
    try:
        tables = copy.deepcopy(tables)
    except RecursionError:
        raise BadInput("The config's tables are nested too deeply.") from None
    # A sweep's first model may be a copy of [model], so that must have had its own changes.
    for override in sorted(overrides, key=lambda text: _name_in(text).startswith("sweep.models.")):
        name, equals, text = override.partition("=")
        *parents, key = (part.strip() for part in name.split("."))
        if not (equals and parents and key):
            raise BadInput(f'--set takes table.key=value, such as game.map=desert, not "{name}".')
        try:
            table = _table_at(tables, parents)
        except FieldError as error:
            raise BadInput(f"--set {name}: {error}") from None
        table[_as_spelt(key, table)] = _value_of(text.strip())
    return tables


def names_set_by(overrides: Sequence[str]) -> set[str]:
    """Such as "game.map"."""
    return set(map(_name_in, overrides))


def _name_in(override: str) -> str:
    return "".join(override.partition("=")[0].split()).casefold()


def _table_at(tables: Tables, names: Sequence[str]) -> Tables:
    """It is made if it is not there yet."""
    table = tables
    if [name.casefold() for name in names[:2]] == ["sweep", "models"]:
        number, *names = names[2:] or [""]
        table = _model_of_sweep(tables, number)
    for name in names:
        table = table.setdefault(_as_spelt(name, table), {})
        if not isinstance(table, dict):
            raise FieldError(f"{name} is not a table.")
    return table


def _model_of_sweep(tables: Tables, number: str) -> Tables:
    """The number after the last adds a model."""
    sweep = _table_at(tables, ["sweep"])
    key = _as_spelt("models", sweep)
    models = sweep[key] = sweep.get(key) or [copy.deepcopy(_table_at(tables, ["model"]))]
    if not (isinstance(models, list) and all(isinstance(model, dict) for model in models)):
        raise FieldError(_DOUBLE_BRACKETS)
    if number not in map(str, range(len(models) + 1)):
        raise FieldError(
            f"models has {len(models)}, counted from 0. Write sweep.models.0.KEY to change the "
            f"first, or sweep.models.{len(models)}.KEY to add one."
        )
    if int(number) == len(models):
        models.append({})
    model: Tables = models[int(number)]
    return model


def _value_of(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if words := re.fullmatch(r"\[([\w\s,./-]+)\]", text):  # the shell has taken their quotes
            return [word.strip() for word in words[1].split(",")]
        return {"true": True, "false": False}.get(text.casefold(), text)


def _as_spelt(key: str, table: Tables) -> str:
    return next((other for other in table if other.casefold() == key.casefold()), key)


def _paths_of(settings: Any) -> dict[str, Path]:
    values = attrs.asdict(settings, recurse=False)
    return {name: value for name, value in values.items() if isinstance(value, Path)}


def _refuse_misplaced(tables: Mapping[str, Any]) -> None:
    """A line added at the end of a file lands in whichever table comes last."""
    keys_of = {
        "game": {"kind", "map", "seed", "seconds"},
        "model": set(attrs.fields_dict(ModelSettings)),
        "run": set(attrs.fields_dict(RunSettings)),
        "series": set(attrs.fields_dict(SeriesSettings)),
        "sweep": set(attrs.fields_dict(SweepSettings)),
    }
    homes = {key: name for name, keys in reversed(keys_of.items()) for key in keys}
    for name, table in tables.items():
        if name in homes:
            raise BadInput(f'"{name}" belongs under [{homes[name]}].')
        if name == "game" or name not in keys_of or not isinstance(table, dict):
            continue  # a game has keys of its own, and `parse` refuses the rest
        if name == "sweep" and isinstance(table.get("models"), dict):
            raise BadInput(_DOUBLE_BRACKETS)
        for key in table:
            if key in homes and key not in keys_of[name]:
                plural = f' Or did you mean "{key}s"?' if f"{key}s" in keys_of[name] else ""
                raise BadInput(
                    f'Unknown key "{name}.{key}": it belongs under [{homes[key]}].{plural}'
                )
