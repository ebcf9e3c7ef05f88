"""Which model analyses. A run may be a stranger's, so its own is used only if it is trusted."""

import os
from collections.abc import Sequence
from pathlib import Path

import attrs

from actors.endings import BadInput
from actors.model.endpoint import Endpoint, resolve
from arena.config import Tables, config_from, overridden
from arena.runs.trust import require_trust
from arena.site.sources import Source, first_event
from arena.textfiles import read_tables

_HOW = "Name the analyst with --config CONFIG, or with --set model.api=… --set model.id=…"


@attrs.frozen
class Analyst:
    endpoint: Endpoint
    max_cost_usd: float  # over the whole command


def analyst_for(source: Source, config_file: Path | None, overrides: Sequence[str]) -> Analyst:
    """Raises `BadInput`. No [game] table is used, so nothing that one names is opened."""
    given = overridden({}, overrides).get("model", {})
    recorded = config_file is None and "api" not in given
    tables = read_tables(config_file) if config_file else {}
    if recorded:
        tables = {"model": _own_model(source, another="id" in given)}
    tables = overridden(tables, overrides)
    config = config_from({name: table for name, table in tables.items() if name != "game"})
    if config.model.api == "scripted":
        raise BadInput(f"An analysis needs a model, and there is none for {source.folder}. {_HOW}")
    if recorded:
        require_trust(config, overrides, before=config_from({"model": _own_model(source)}))
    cap = config.run.max_cost_usd
    return Analyst(resolve(config.model, cap, os.environ), cap)


def _own_model(source: Source, *, another: bool = False) -> Tables:
    """`another` model at the same address has other prices."""
    model = {} if source.original else first_event(source.folder)["config"].get("model", {})
    return {name: value for name, value in model.items() if not (another and name == "prices")}
