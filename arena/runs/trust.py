"""A recorded config is data, perhaps a stranger's. It may not choose where a key goes, or what
file is opened or run, unless this user has made that same choice in a config of their own."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs

from actors.endings import BadInput
from actors.model.settings import ModelSettings
from arena.cache import cache_folder
from arena.config import Config
from arena.terminal import command_line

Choice = dict[str, str]  # settings that are trusted together, by their names for --set


def remember(config: Config) -> None:
    """Call this for a config that the user wrote."""
    with contextlib.suppress(OSError):  # then they will be asked to repeat it
        for choice in _choices(config, with_model=True):
            _mark(choice).parent.mkdir(parents=True, exist_ok=True)
            _mark(choice).touch()


def require_trust(config: Config, overrides: Sequence[str], *, with_model: bool = True) -> None:
    """`config` is a recorded one, with `overrides` applied."""
    repeated = {override.partition("=")[0].strip() for override in overrides}
    for choice in _choices(config, with_model=with_model):
        if not (choice.keys() <= repeated or _is_marked(choice)):
            options = [word for pair in choice.items() for word in ("--set", "=".join(pair))]
            raise BadInput(
                "This record names a file or an address that no config of yours has named on this "
                f"machine. If you trust it, repeat it:\n  {command_line(options)}"
            )


def _choices(config: Config, *, with_model: bool) -> Iterator[Choice]:
    for name, value in attrs.asdict(config.game, recurse=False).items():
        if isinstance(value, Path):
            yield {f"game.{name}": str(value)}
    models = {f"sweep.models.{index}": model for index, model in enumerate(config.sweep.models)}
    for table, model in ({"model": config.model} | models).items() if with_model else ():
        if choice := _address(table, model):
            yield choice
    if with_model and config.sweep.scheduler:
        yield {"sweep.scheduler": config.sweep.scheduler}


def _address(table: str, model: ModelSettings) -> Choice:
    named = {f"{table}.base_url": model.base_url, f"{table}.api_key_env": model.api_key_env}
    return {name: value for name, value in named.items() if value and model.api != "scripted"}


def _is_marked(choice: Choice) -> bool:
    # An address that was named under [model] is the same one when it joins a sweep's models.
    alone = {re.sub(r"^sweep\.models\.\d+", "model", name): value for name, value in choice.items()}
    try:
        return _mark(choice).exists() or _mark(alone).exists()
    except OSError:
        return False


def _mark(choice: Choice) -> Path:
    return cache_folder("trusted") / hashlib.sha256(json.dumps(choice).encode()).hexdigest()
