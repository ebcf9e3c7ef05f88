"""The Parquet tables. The first three have exactly the columns of the Crusader Bench dataset."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs
import pyarrow as pa
import pyarrow.parquet as pq

Row = Mapping[str, object]

TEXT, INT, FLOAT, BOOL = pa.string(), pa.int64(), pa.float64(), pa.bool_()
COUNTS = pa.list_(pa.struct([("name", TEXT), ("count", INT)]))
IMAGE = pa.struct([("bytes", pa.binary()), ("path", TEXT)])


@attrs.frozen
class Table:
    file: str
    columns: Mapping[str, pa.DataType]

    def write(self, folder: Path, rows: Sequence[Row]) -> None:
        for row in rows:
            if odd := row.keys() ^ self.columns.keys():  # Arrow would drop or fill them in silence
                raise ValueError(f"{self.file} has missing or extra columns: {sorted(odd)}")
        # This note is how the `datasets` library knows to decode a column as pictures.
        images = {name: {"_type": "Image"} for name, kind in self.columns.items() if kind == IMAGE}
        note = {"huggingface": json.dumps({"info": {"features": images}})}
        schema = pa.schema(self.columns.items(), note)
        pq.write_table(pa.Table.from_pylist(list(rows), schema), folder / self.file)


def _all(kind: pa.DataType, names: str) -> dict[str, pa.DataType]:
    return dict.fromkeys(names.split(), kind)


_IDENTITY = {
    **_all(TEXT, "dataset_version benchmark_fingerprint guide benchmark map save"),
    **_all(TEXT, "model_id model_name endpoint reasoning"),
    "max_tokens": INT,
    "providers": pa.list_(TEXT),
    "allow_fallbacks": BOOL,
    **_all(TEXT, "harness_commit prompt_sha256 tools_sha256"),
    **_all(FLOAT, "game_minutes_budget wall_limit_minutes"),
    **_all(TEXT, "run_settings tier submitted_by series_id"),
}
_TOWN = _all(INT, "population housing popularity total_food structures troops game_year game_month")

EPISODES = Table(
    "episode.parquet",
    {
        **_IDENTITY,
        "run_id": TEXT,
        **_all(INT, "episode attempt"),
        "outcome": TEXT,
        "episodes": INT,
        **_all(TEXT, "started_at ended_at instruction status ended end_detail score_source"),
        "valid": BOOL,
        "invalid": pa.list_(TEXT),
        **_all(INT, "net_worth net_worth_baseline net_worth_growth goods_value gold"),
        "goods": COUNTS,
        **_TOWN,
        **_all(FLOAT, "game_seconds game_seconds_budget wall_seconds inference_seconds"),
        **_all(INT, "turns compactions"),
        **_all(INT, "tokens_total tokens_input tokens_cache_read tokens_cache_write tokens_output"),
        **_all(FLOAT, "cached_share tokens_per_game_minute cost_usd"),
        "cost_source": TEXT,
        "tool_calls": INT,
        "tool_calls_by_name": COUNTS,
        "tool_errors": INT,
        **_all(INT, "build_attempts build_placed build_failed build_unverified"),
        **_all(INT, "build_retries build_missing"),
        **_all(INT, "anchor_calls anchor_placed anchor_failed anchor_partly_placed"),
        "peak_game_rss_mib": INT,
        "playbook": TEXT,
        "final_image": IMAGE,
        **_all(TEXT, "video files"),
    },
)
SERIES = Table(
    "series.parquet",
    {
        **_IDENTITY,
        **_all(INT, "episodes episodes_completed"),
        "net_worth_by_episode": pa.list_(INT),
        "valid": BOOL,
        "valid_by_episode": pa.list_(BOOL),
        **_all(INT, "score change"),
        "cost_usd": FLOAT,
        "tokens_total": INT,
        **_all(FLOAT, "game_seconds wall_seconds"),
        **_all(INT, "turns tool_calls"),
        "playbook_final": TEXT,
        "final_image": IMAGE,
        **_all(TEXT, "video files"),
    },
)
TIMELINE = Table(
    "timeline.parquet",
    {
        **_all(TEXT, "dataset_version benchmark model_id series_id run_id"),
        **_all(INT, "episode game_minute"),
        "sample_game_seconds": FLOAT,
        "sample_source": TEXT,
        **_all(INT, "gold net_worth"),
        **_TOWN,
        "goods": COUNTS,
        **_all(INT, "tokens_total tokens_output"),
        "cost_usd": FLOAT,
        **_all(INT, "turns tool_calls tool_errors"),
    },
)
# What those have no column for. It joins them on `run_id`.
SCORES = Table(
    "score.parquet",
    {
        **_all(TEXT, "dataset_version benchmark model_id series_id run_id"),
        "episode": INT,
        **_all(TEXT, "game map"),
        "seed": INT,
        **_all(TEXT, "player clock outcome scale"),
        "score": FLOAT,
        "score_parts": pa.list_(pa.struct([("name", TEXT), ("points", FLOAT)])),
        "ranked": BOOL,
        "ticks": INT,
        **_all(TEXT, "state_hash final_figures"),
    },
)
