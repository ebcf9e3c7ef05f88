"""Whether a bundle's tables give the figures of its journals. A download may leave a table out."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from actors.endings import BadInput
from actors.journal.rehearsal import first_difference
from arena.dataset import rows
from arena.dataset.columns import EPISODES, SCORES, SERIES, TIMELINE, Table
from arena.dataset.rows import Row
from arena.dataset.sources import SERIES_FILE, Source
from arena.record.summary import Summary


class EpisodesMissing(Exception):
    """A download has left out journals that its series table counts."""


def false_row(folder: Path, summary: Summary) -> str | None:
    """The first false figure in the tables of one episode."""
    who = {"model_id": rows.model_id(summary), "run_id": summary.started.id}
    return (
        _difference(folder, EPISODES, [who | rows.episode_result(summary)])
        or _difference(folder, SCORES, [who | rows.score_result(summary)])
        or _difference(folder, TIMELINE, [who | row for row in rows.timeline_figures(summary)])
    )


def false_series_row(bundle: Path) -> str | None:
    """Raises `EpisodesMissing`, or `BadInput` if a file cannot be read."""
    (claimed,) = _read(bundle, SERIES, ["episodes", "episodes_completed"], count=1)
    summaries = [run.summary for run in Source(bundle, is_series=True).read()]
    missing = EpisodesMissing(f"Not all the episodes that {SERIES.file} counts are here.")
    if not summaries:
        raise missing
    # An episode of a series may have been published alone, and a download may lack series.json.
    is_series = (bundle / SERIES_FILE).exists() or claimed["episodes"] != 1
    planned = Source(bundle, is_series).episodes_planned(summaries[0])
    counted = claimed["episodes_completed"]
    if isinstance(counted, int) and len(summaries) < counted <= planned:
        raise missing
    result = rows.series_result([rows.episode_result(summary) for summary in summaries], planned)
    return _difference(bundle, SERIES, [{"model_id": rows.model_id(summaries[0])} | result])


def _difference(folder: Path, table: Table, due: Sequence[Row]) -> str | None:
    if not (due and (folder / table.file).exists()):
        return None
    for found, row in zip(_read(folder, table, list(due[0]), len(due)), due, strict=True):
        doubtful = {name: value for name, value in found.items() if not _is_near(value, row[name])}
        if difference := first_difference(doubtful, {name: row[name] for name in doubtful}):
            return f"{table.file}: {difference}"
    return None


def _is_near(found: object, due: object) -> bool:
    """The last digit of a sum depends on the version of Python."""
    return isinstance(found, float) and isinstance(due, float) and math.isclose(found, due)


def _read(folder: Path, table: Table, columns: list[str], count: int) -> list[Row]:
    try:
        with pq.ParquetFile(folder / table.file) as file:
            present = Counter(file.schema_arrow.names)
            if odd := [name for name in columns if present[name] != 1]:
                raise BadInput(f"{table.file} should have one column called {odd[0]}.")
            if (length := file.metadata.num_rows) != count:
                raise BadInput(f"{table.file} has {length:,} rows, and should have {count:,}.")
            found: list[Row] = file.read(columns).select(columns).to_pylist()
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise BadInput(f"{table.file} cannot be read: {error}") from None
    if len(found) != count:
        raise BadInput(f"{table.file} has not as many rows as it says.")
    return found
