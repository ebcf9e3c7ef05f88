"""What the folders of a series and of a sweep have in common: one state file, and a log."""

import contextlib
import json
import shutil
import time
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.journal.files import FORMAT, replace_file
from arena.config import Config, Tables, config_from, overridden
from arena.record.state import Json, iso
from arena.runs.folders import locked, require_plain_files, time_stamp
from arena.runs.starting import harness
from arena.versions import benchmark_of
from tools.fields import plain

LOG = "runner.log"


@attrs.frozen
class Folder:
    """The state file's `settings` are the only record of the plan. All else in it is derived."""

    kind: str  # "series" or "sweep", which is also the name of its table in a config
    path: Path

    @property
    def state_file(self) -> Path:
        return self.path / f"{self.kind}.json"

    @classmethod
    def create(cls, kind: str, parent: Path, config: Config) -> "Folder":
        """It appears with its settings, or not at all, so it can always be resumed."""
        name = f"{time_stamp()}-{uuid.uuid4().hex[:8]}"
        made, unfinished = cls(kind, parent / f"{kind}-{name}"), cls(kind, parent / f".{name}")
        version = attrs.asdict(benchmark_of(config.plugin.package))
        settings = {
            "config": made.tables_of(config),
            "version": version | {"commit": harness()["commit"]},
        }
        try:
            unfinished.path.mkdir(mode=0o700, parents=True)
            unfinished.write({"id": name, "status": "running", "settings": settings, "results": []})
            unfinished.path.rename(made.path)
        except OSError as error:
            shutil.rmtree(unfinished.path, ignore_errors=True)
            raise BadInput(f"Cannot make a folder in {parent}: {error.strerror}.") from None
        return cls(kind, made.path.resolve())

    def tables_of(self, config: Config) -> Tables:
        return config.tables() | {self.kind: plain(getattr(config, self.kind))}

    @contextlib.contextmanager
    def open(self, overrides: Sequence[str]) -> Iterator["Recorded"]:
        """For one process at a time."""
        require_plain_files(self.path)
        with locked(self.path):
            yield self._read(overrides)

    def _read(self, overrides: Sequence[str]) -> "Recorded":
        try:
            state = json.loads(self.state_file.read_bytes())
            if state["format"] != FORMAT:
                raise BadInput(
                    f"{self.path} has format {state['format']}. Upgrade Arena to open it."
                )
            tables, version = state["settings"]["config"], dict(state["settings"]["version"])
            before, now = config_from(tables), config_from(overridden(tables, overrides))
            return Recorded(str(state["id"]), version, before, now, state)
        except OSError as error:
            raise BadInput(f"Cannot read {self.state_file}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise BadInput(f"{self.state_file} is damaged: {error!r}") from None

    def write(self, state: Json) -> None:
        text = json.dumps({"format": FORMAT, **state}, indent=1)
        replace_file(self.state_file, f"{text}\n".encode())

    def log(self, text: str) -> None:
        with (
            contextlib.suppress(OSError),
            (self.path / LOG).open("a", encoding="utf-8", errors="backslashreplace") as log,
        ):
            log.write(f"{iso(time.time_ns() // 1_000_000)} {text}\n")


@attrs.frozen
class Recorded:
    """A state file as read. It may be a stranger's."""

    id: str
    version: dict[str, Any]
    before: Config
    config: Config  # with the changes of --set
    state: Json
