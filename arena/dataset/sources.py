"""What a folder holds to publish: series, and runs that stand alone."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import attrs

from actors.endings import BadInput
from arena.record.summary import Summary
from arena.runs.folders import runs_under, slug
from arena.runs.reading import read_run
from arena.series.attempts import attempts_in

SERIES_FILE = "series.json"


@attrs.frozen
class Run:
    folder: Path
    summary: Summary

    @property
    def number(self) -> int:
        return int((self.summary.started.series or {}).get("episode", 1))


@attrs.frozen
class Source:
    """One bundle's worth: a series, or a lone run."""

    folder: Path
    is_series: bool

    def read(self) -> list[Run]:
        """The attempts that count, in order. Raises `BadInput` if one cannot be read."""
        runs = []
        for folder in runs_under(self.folder) if self.is_series else [self.folder]:
            _, summary = read_run(folder)
            if summary.result and summary.ending.outcome.counts:
                runs.append(Run(folder, summary))
        if len({run.number for run in runs}) < len(runs):
            raise BadInput(f"{self.folder} holds two results for one episode.")
        return sorted(runs, key=lambda run: run.number)

    def id_of(self, first: Summary) -> str:
        if self.is_series and first.started.series:
            return re.sub(r"[^A-Za-z0-9]+", "-", str(first.started.series["id"]))[:60] or "series"
        began = datetime.fromtimestamp(first.started_at / 1000, UTC)
        return f"run-{began:%Y%m%dT%H%M%S}-{slug(first.started.id[:8])}"

    def episodes_planned(self, first: Summary) -> int:
        return int((first.started.series or {}).get("episodes", 1)) if self.is_series else 1


def sources_in(folder: Path, out: Path) -> list[Source]:
    """`folder` is a run, a series, a sweep, or any folder of those. `out` may lie inside it."""
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder.")
    runs = [run for run in runs_under(folder) if not run.resolve().is_relative_to(out.resolve())]
    sources, abandoned = [], set(_abandoned_in_sweeps(runs))
    for run in runs:
        if run.resolve() not in abandoned:
            inside = (above for above in run.parents if above.is_relative_to(folder))
            series = next((above for above in inside if (above / SERIES_FILE).exists()), None)
            sources.append(Source(series or run, is_series=series is not None))
    if not sources:
        raise BadInput(f"{folder} holds no run: it is not a run, a series or a sweep.")
    return list(dict.fromkeys(sources))


def _abandoned_in_sweeps(runs: Sequence[Path]) -> Iterator[Path]:
    """Attempts that gave way to another. Nothing will finish them, so they are not owed."""
    for episode, attempts in Counter(run.resolve().parent for run in runs).items():
        if attempts > 1 and (episode.parent / "sweep.json").exists():
            with contextlib.suppress(BadInput):  # a damaged one is named when its turn comes
                earlier = attempts_in(episode)[:-1]
                yield from (attempt.folder for attempt in earlier if not attempt.summary.result)
