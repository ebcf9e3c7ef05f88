"""Whether a bundle's tables give the figures of its journals. A download may leave a table out."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from actors.endings import BadInput
from actors.journal.rehearsal import first_difference
from arena.dataset import rows
from arena.dataset.columns import EPISODES, SCORES, SERIES, TIMELINE, Table
from arena.dataset.rows import Row
from arena.dataset.sources import Source
from arena.record.summary import Summary


class EpisodesMissing(Exception):
    """A download has left out journals that its series table counts."""


def false_row(folder: Path, summary: Summary) -> str | None:
    """The first false figure in the tables of one episode."""
    who, score = {"model_id": rows.model_id(summary)}, summary.score
    scored = {"score": score and score.total, "scale": score and score.scale}
    return (
        _difference(folder, EPISODES, [who | rows.episode_result(summary)])
        or _difference(folder, SCORES, [who | scored | {"outcome": summary.ending.outcome}])
        or _difference(folder, TIMELINE, rows.timeline_figures(summary))
    )


def false_series_row(bundle: Path) -> str | None:
    """Raises `EpisodesMissing`, or `BadInput` if a file cannot be read."""
    (claimed,) = _read(bundle, SERIES, ["episodes", "episodes_completed"], count=1)
    summaries = [run.summary for run in Source(bundle, is_series=True).read()]
    counted = claimed["episodes_completed"]
    if not summaries or (isinstance(counted, int) and counted > len(summaries)):
        raise EpisodesMissing(f"{SERIES.file} counts {counted} episodes, and not all are here.")
    # An episode of a series may have been published alone.
    planned = Source(bundle, is_series=claimed["episodes"] != 1).episodes_planned(summaries[0])
    result = rows.series_result([rows.episode_result(summary) for summary in summaries], planned)
    return _difference(bundle, SERIES, [{"model_id": rows.model_id(summaries[0])} | result])


def _difference(folder: Path, table: Table, due: Sequence[Row]) -> str | None:
    if not (due and (folder / table.file).exists()):
        return None
    found = _read(folder, table, list(due[0]), len(due))
    differences = (first_difference(*pair) for pair in zip(found, due, strict=True))
    difference = next(filter(None, differences), None)
    return difference and f"{table.file}: {difference}"


def _read(folder: Path, table: Table, columns: list[str], count: int) -> list[Row]:
    try:
        with pq.ParquetFile(folder / table.file) as file:
            if (length := file.metadata.num_rows) != count:
                raise BadInput(f"{table.file} has {length:,} rows, and should have {count:,}.")
            found: list[Row] = file.read(columns).to_pylist()
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise BadInput(f"{table.file} cannot be read: {error}") from None
    if len(found) != count or any(row.keys() != set(columns) for row in found):
        raise BadInput(f"{table.file} lacks some of its columns.")
    return found
