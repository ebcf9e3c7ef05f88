"""A recorded config is data, perhaps a stranger's. It may not choose which file is opened or run,
where a key goes, or how much is spent, unless this user has made that same choice themselves."""

import contextlib
import hashlib
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.model.endpoint import Endpoint
from actors.model.settings import ModelSettings
from arena.cache import cache_folder
from arena.config import Config, RunSettings, SeriesSettings, SweepSettings
from arena.terminal import command_line
from tools.fields import plain


@attrs.frozen
class _Choice:
    """Settings that are trusted together, by their names and values for --set."""

    subject: str
    settings: dict[str, str]
    only_with: dict[str, str] = attrs.Factory(dict)

    @property
    def marks(self) -> list[Path]:
        """Empty files, of which one is there once the user has made this choice."""
        text = json.dumps(self.only_with | self.settings)
        # A model is the same under [model], in a sweep, and in the record of the sweep's runs.
        spellings = text, re.sub(r'"sweep\.models\.\d+\.', '"model.', text)
        names = (hashlib.sha256(spelling.encode()).hexdigest() for spelling in spellings)
        return [cache_folder("trusted") / name for name in names]

    @property
    def is_marked(self) -> bool:
        try:
            return any(mark.exists() for mark in self.marks)
        except OSError:
            return False

    def is_repeated_in(self, overrides: Sequence[str]) -> bool:
        """Setting a table sets all that is in it."""
        given = tuple(f"{override.partition('=')[0].strip()}." for override in overrides)
        return all(f"{name}.".startswith(given) for name in self.settings)


def remember(config: Config) -> None:
    """Call this for a config that the user wrote, or has just vouched for."""
    with contextlib.suppress(OSError):  # then they will be asked to repeat it
        cache_folder("trusted").mkdir(parents=True, exist_ok=True)
        for choice in (*_files(config), *_addresses(config), *_spending(config)):
            for mark in choice.marks:
                mark.touch()


def require_trust(config: Config, overrides: Sequence[str], before: Config | None = None) -> None:
    """For playing on. `config` is a recorded one with `overrides` applied, and `before` without."""
    recorded = list(_spending(before)) if before else []
    changes_their_own = recorded and all(choice.is_marked for choice in recorded)
    spending = () if changes_their_own else _spending(config)
    _require([*_files(config), *_addresses(config), *spending], overrides)


def require_trusted_files(config: Config, overrides: Sequence[str]) -> None:
    """For opening the game, when the recorded model will not be asked."""
    _require(list(_files(config)), overrides)


def untrusted_files(config: Config, overrides: Sequence[str]) -> list[str]:
    """Their keys in [game]."""
    unknown = _unknown(list(_files(config)), overrides)
    return [name.split(".")[1] for choice in unknown for name in choice.settings]


def _require(choices: Sequence[_Choice], overrides: Sequence[str]) -> None:
    if not (unknown := _unknown(choices, overrides)):
        return
    subjects = " and ".join(dict.fromkeys(choice.subject for choice in unknown))
    settings = {name: value for choice in unknown for name, value in choice.settings.items()}
    options = [word for pair in settings.items() for word in ("--set", "=".join(pair))]
    raise BadInput(
        f"This record names {subjects} that no config of yours has named on this machine. "
        f"If you trust it, repeat it:\n  {command_line(options)}"
    )


def _unknown(choices: Sequence[_Choice], overrides: Sequence[str]) -> list[_Choice]:
    return [one for one in choices if not (one.is_repeated_in(overrides) or one.is_marked)]


def _files(config: Config) -> Iterator[_Choice]:
    for name, path in _paths_in("game", attrs.asdict(config.game)):
        # A path of another system, such as C:\Games, has been read as one in the current folder.
        written = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        is_foreign = "\\" in written.as_posix()
        yield _Choice("a file", {name: str(written if is_foreign else path)})


def _paths_in(name: str, value: Any) -> Iterator[tuple[str, Path]]:
    """A plug-in's settings may hold a path at any depth."""
    if isinstance(value, Path):
        yield name, value
    elif isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _paths_in(f"{name}.{key}", item)


def _addresses(config: Config) -> Iterator[_Choice]:
    for table, model in _models(config).items():
        named = {f"{table}.base_url": model.base_url, f"{table}.api_key_env": model.api_key_env}
        given = {name: value for name, value in named.items() if value}
        if model.base_url:
            yield _Choice("an address", given)
        elif model.api_key_env:  # the address is then that of the format's maker
            yield _Choice("a key's variable", given, only_with={"api": model.api})
    if config.sweep.scheduler:
        yield _Choice("an address", {"sweep.scheduler": config.sweep.scheduler})


def _spending(config: Config) -> Iterator[_Choice]:
    """A cap is only as good as the prices that it is counted in, so both are the user's to set."""
    hosted = {table: model for table, model in _models(config).items() if _is_hosted(model)}
    for table, model in hosted.items():
        priced = {"id": model.id, "prices": plain(model.prices), "extra_body": model.extra_body}
        terms = {f"{table}.{key}": _spelt(value) for key, value in priced.items() if value}
        yield _Choice("a paid model", terms)
        for name, limit in _raised_limits(config):
            yield _Choice("a limit on spending", {name: f"{limit:g}"}, only_with=terms)


def _spelt(value: object) -> str:
    """For --set: as JSON; or on Windows, where a double quote cannot be pasted, as TOML."""
    if sys.platform == "win32":
        return json.dumps(value, separators=(", ", " = "), ensure_ascii=False).replace('"', "'")
    return json.dumps(value)


def _raised_limits(config: Config) -> Iterator[tuple[str, float]]:
    """Those that allow more to be spent than the defaults do."""
    for name, limit, default in (
        ("run.max_cost_usd", config.run.max_cost_usd, RunSettings().max_cost_usd),
        ("series.episodes", config.series.episodes, SeriesSettings().episodes),
        ("sweep.max_cost_usd", config.sweep.max_cost_usd, SweepSettings().max_cost_usd),
    ):
        if limit > default:
            yield name, limit


def _models(config: Config) -> dict[str, ModelSettings]:
    """By table, without the scripts."""
    swept = {f"sweep.models.{index}": model for index, model in enumerate(config.sweep.models)}
    models = {"model": config.model} | swept
    return {table: model for table, model in models.items() if model.api != "scripted"}


def _is_hosted(model: ModelSettings) -> bool:
    try:
        return not Endpoint(model, "", model.base_url or "").loopback
    except ValueError:  # no address at all, which is refused in its own words later
        return True
