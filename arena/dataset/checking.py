"""Whether the tables of an episode in a bundle give the figures of its journal."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from actors.journal.rehearsal import first_difference
from arena.dataset.columns import EPISODES, SCORES
from arena.dataset.rows import model_id
from arena.record.summary import Summary


def false_row(folder: Path, summary: Summary) -> str | None:
    """Only the columns by which players are ranked. A download may leave a table out."""
    account, score = summary.spending.play, summary.score
    who = {"model_id": model_id(summary), "outcome": summary.ending.outcome}
    final = {name: summary.stats.get(name) for name in ("net_worth", "population", "popularity")}
    due = {
        EPISODES.file: who | final | {"tokens_total": account.tokens, "cost_usd": account.cost_usd},
        SCORES.file: who | {"score": score and score.total, "scale": score and score.scale},
    }
    for name, figures in due.items():
        if (folder / name).exists() and (found := _difference(folder / name, figures)):
            return f"{name}: {found}"
    return None


def _difference(table: Path, figures: dict[str, object]) -> str | None:
    try:
        with pq.ParquetFile(table) as file:
            if file.metadata.num_rows != 1:
                return "it should have one row."
            (row,) = file.read(list(figures)).to_pylist()
    except (pa.ArrowException, OSError) as error:
        return f"it cannot be read: {error}"
    return first_difference(row, figures)
