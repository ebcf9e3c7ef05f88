"""Finding the runs in the user's folders, and what the files round each run say about it."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.events import RunStarted
from actors.journal.files import EVENTS, read_lines
from arena.dataset.root import EVALUATION
from arena.runs.folders import require_plain, runs_in
from arena.site.values import Attempt, Json
from tools.fields import MISSHAPEN

MOST_FILE_BYTES = 64 * 2**20
# What a record raises if it is of the wrong shape or unreadable, wherever it is first used.
DAMAGE = (*MISSHAPEN, OSError)


@attrs.frozen(kw_only=True)
class Source:
    folder: Path
    id: str
    original: bool  # from the Crusader Bench dataset
    key_variable: str = ""  # where its model's key was, which the scrub must look for
    listed: bool = True  # False if its dataset has an evaluation.json that leaves it out
    attempts: tuple[Attempt, ...] = ()  # all those of its series, or of its cell of a sweep

    @property
    def page(self) -> str:
        """A hash, since an id is a stranger's text. It is the same from a run and its bundle."""
        name = f"{self.original} {self.id}".encode(errors="replace")
        return hashlib.sha256(name).hexdigest()[:16]

    @property
    def finished(self) -> bool:
        return (self.folder / "results.json").exists() or self.original


def find_sources(folders: Sequence[Path]) -> tuple[list[Source], dict[Path, str]]:
    """Each run once, however many copies there are; and why each damaged one is skipped."""
    sources: dict[str, Source] = {}
    skipped, surroundings = {}, _Surroundings()
    for run in runs_in(folders):
        listed = surroundings.lists(run)
        try:
            found = attrs.evolve(source_at(run), listed=listed, attempts=surroundings.attempts(run))
        except (BadInput, *DAMAGE) as error:
            skipped[run] = why_damaged(error)
            continue
        twin = sources.get(found.page)
        if twin is None or (found.finished and not twin.finished):
            sources[found.page] = found
    return list(sources.values()), skipped


def source_at(run: Path) -> Source:
    first = first_event(run)
    if first["type"] == RunStarted.type:
        variable = first["config"].get("model", {}).get("api_key_env") or ""
        return Source(folder=run, id=str(first["id"]), original=False, key_variable=str(variable))
    return Source(folder=run, id=str(read_json(run / "run.json")["id"]), original=True)


def first_event(run: Path) -> Json:
    require_plain(run / EVENTS)
    for _, line in read_lines(run / EVENTS):
        return dict(line["event"])
    raise BadInput(f"{run / EVENTS} is empty.")


def why_damaged(error: Exception) -> str:
    return str(error) if isinstance(error, BadInput) else f"Its record is damaged: {error!r}"


def read_text(path: Path) -> str:
    require_plain(path)
    try:
        if path.stat().st_size > MOST_FILE_BYTES:
            raise BadInput(f"{path} is over {MOST_FILE_BYTES // 2**20} MB.")
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not JSON: {error}") from None


@attrs.define
class _Surroundings:
    """Many runs share each of these files, so each is read once."""

    _read: dict[Path, Any] = attrs.Factory(dict)

    def lists(self, run: Path) -> bool:
        """A dataset's runs lie in version/benchmark/model/series/episode-N."""
        if len(run.parents) < 5 or not re.fullmatch(r"episode-\d+", run.name):
            return True
        path = run.parents[4] / EVALUATION
        try:
            listed = self._json(path)
            return listed is None or any(one["id"] == run.parent.name for one in listed["series"])
        except DAMAGE as error:  # ranking without it would rank what its owner has left out
            raise BadInput(f"{path} is damaged: {error!r}") from None

    def attempts(self, run: Path) -> tuple[Attempt, ...]:
        """A damaged state file costs a page this list, and no more."""
        try:
            if series := self._json(run.parent / "series.json"):
                return _attempts(series["results"])
            if sweep := self._json(run.parent.parent / "sweep.json"):
                cells = (cell for cell in sweep["results"] if cell["folder"] == run.parent.name)
                return _attempts(attempt for cell in cells for attempt in cell["attempts"])
        except (BadInput, *DAMAGE):
            pass
        return ()

    def _json(self, path: Path) -> Any:
        if path not in self._read:
            self._read[path] = read_json(path) if path.exists() else None
        return self._read[path]


def _attempts(results: Iterable[Json]) -> tuple[Attempt, ...]:
    return tuple(
        Attempt(
            f"Episode {result.get('episode', 1)}, attempt {result.get('attempt', number)}",
            str(result["outcome"]),
            str(result.get("reason") or result.get("error") or "") or None,
        )
        for number, result in enumerate(results, 1)
    )
