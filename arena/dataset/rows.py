"""The rows of the tables, from scrubbed episodes. What is not known is None, never 0."""

import itertools
import json
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from actors.endings import Outcome
from actors.recorder.film import VIDEO
from arena.dataset.columns import EPISODES, TIMELINE
from arena.dataset.copying import Copy
from arena.dataset.tally import BUILD_TOOL
from arena.record import state
from arena.record.summary import Summary
from arena.record.timeline import timeline

Row = dict[str, Any]

_SAME_NAME = (
    *("gold", "net_worth", "population", "housing", "popularity", "total_food", "troops"),
    *("game_year", "game_month"),
)
_TALLIED = [name for name in EPISODES.columns if name.startswith(("build_", "anchor_"))]
_SAMPLED = list(itertools.dropwhile(lambda name: name != "game_minute", TIMELINE.columns))


@attrs.frozen(kw_only=True)
class Label:
    """What every row of one bundle says about it."""

    path: str  # in the dataset
    series_id: str
    episodes: int
    tier: str
    submitted_by: str | None


def dataset_version(summary: Summary) -> str:
    """Never a bare number, which would pass for a version of Crusader Bench."""
    version = summary.started.benchmark.get("version") or "trial"
    return f"arena-{version.removeprefix('arena-')}"


def benchmark_name(summary: Summary) -> str:
    """With the game, since two games may have a map of one name."""
    return f"{_game(summary).get('kind')}: {summary.started.title}"


def model_id(summary: Summary) -> str:
    """A script is never listed as a model."""
    started = summary.started
    name = str(started.config.get("model", {}).get("id"))
    return {"model": name, "script": f"script/{name}"}.get(started.player, started.player)


def identity(summary: Summary, label: Label) -> Row:
    run = state.run_json(summary, "")
    model, harness = run["model"], run["harness"]
    wall_seconds = run["progress"]["budget"]["wallLimitSeconds"]
    return {
        "dataset_version": dataset_version(summary),
        "benchmark_fingerprint": summary.started.benchmark.get("fingerprint"),
        "guide": summary.started.benchmark.get("guide"),
        "benchmark": benchmark_name(summary),
        "map": summary.started.title,
        "save": _game(summary).get("save"),
        "model_id": model_id(summary),
        "model_name": summary.player,
        "endpoint": model["baseUrl"],
        "reasoning": model["reasoning"],
        "max_tokens": model["maxTokens"],
        "providers": model["providers"],
        "allow_fallbacks": model["allowFallbacks"],
        "harness_commit": harness.get("commit"),
        "prompt_sha256": harness["systemPromptSha256"],
        "tools_sha256": harness["toolsSha256"],
        "game_minutes_budget": summary.budget_seconds / 60,
        "wall_limit_minutes": wall_seconds and wall_seconds / 60,
        "run_settings": json.dumps(run["config"], sort_keys=True),
        "tier": label.tier,
        "submitted_by": label.submitted_by,
        "series_id": label.series_id,
    }


def episode_row(copy: Copy, label: Label) -> Row:
    summary, files = copy.summary, f"{label.path}/{copy.folder.name}"
    episode, overview = state.episode_json(summary, ""), summary.overview
    builds = any(tool.name == BUILD_TOOL for tool in summary.started.tools)
    assert summary.decided_at is not None
    return {
        **identity(summary, label),
        "run_id": summary.started.id,
        "episode": copy.number,
        "attempt": (summary.started.series or {}).get("attempt", 1),
        "episodes": label.episodes,
        "started_at": state.iso(summary.started_at),
        "ended_at": state.iso(summary.decided_at),
        "instruction": None,  # the task is in the system prompt
        "status": state.status(summary),
        "ended": "game_time" if summary.ending.outcome is Outcome.VALID else "error",
        "end_detail": summary.ending.detail,
        "score_source": episode["source"],
        "invalid": episode["invalid"],
        **episode_result(summary),
        **{name: copy.tally[name] if builds else None for name in _TALLIED},
        "peak_game_rss_mib": None,
        "playbook": summary.notes.playbook and summary.notes.playbook.text,
        "final_image": overview
        and {"bytes": (copy.folder / overview.path).read_bytes(), "path": overview.path},
        "video": f"{files}/{VIDEO}" if copy.has_video else None,
        "files": files,
    }


def episode_result(summary: Summary) -> Row:
    """The figures of its row that `verify` holds against the journal."""
    episode = state.episode_json(summary, "")
    derived = ("valid", "net_worth_baseline", "net_worth_growth", "goods_value")
    return {
        "outcome": summary.ending.outcome,
        **{name: episode.get(name) for name in derived},
        **_figures(summary.stats),
        "game_seconds": summary.game_seconds,
        "game_seconds_budget": summary.budget_seconds,
        "wall_seconds": summary.wall_ms / 1000,
        "turns": summary.turns,
        **_spending(summary),
        "tool_calls": summary.tool_calls.total(),
        "tool_calls_by_name": _counts(summary.tool_calls.most_common()),
        "tool_errors": summary.tool_errors,
    }


def series_row(first: Summary, episodes: Sequence[Row], label: Label) -> Row:
    last = episodes[-1]
    return {
        **identity(first, label),
        **series_result(episodes, label.episodes),
        "playbook_final": last["playbook"],
        "final_image": last["final_image"],
        "video": last["video"],
        "files": label.path,
    }


def series_result(results: Sequence[Row], planned: int) -> Row:
    """From the `episode_result` of each."""

    def each(column: str) -> list[Any]:
        return [result[column] for result in results]

    worth = each("net_worth")
    sums = ("cost_usd", "tokens_total", "game_seconds", "wall_seconds", "turns", "tool_calls")
    return {
        "episodes": planned,
        "episodes_completed": len(results),
        "net_worth_by_episode": worth,
        "valid": len(results) == planned and all(each("valid")),
        "valid_by_episode": each("valid"),
        "score": worth[-1],
        "change": None if None in (worth[0], worth[-1]) else worth[-1] - worth[0],
        **{column: None if None in each(column) else sum(each(column)) for column in sums},
    }


def timeline_rows(copy: Copy, label: Label) -> list[Row]:
    keys = _keys(copy, label)
    return [row | keys for row in timeline_figures(copy.summary)]


def timeline_figures(summary: Summary) -> list[Row]:
    rows = (row | _figures(row) for row in timeline(summary))
    return [{name: row[name] for name in _SAMPLED} for row in rows]


def score_row(copy: Copy, label: Label, ranked: bool) -> Row:
    summary = copy.summary
    return {
        **_keys(copy, label),
        "game": _game(summary).get("kind"),
        "map": summary.started.title,
        "player": summary.started.player,
        "clock": summary.started.clock,
        **score_result(summary),
        "ranked": ranked and summary.score is not None,
    }


def score_result(summary: Summary) -> Row:
    score = summary.score
    parts = score and [{"name": name, "points": points} for name, points in score.parts.items()]
    return {
        "seed": _game(summary).get("seed"),
        "outcome": summary.ending.outcome,
        "scale": score and score.scale,
        "score": score and score.total,
        "score_parts": parts,
        "ticks": summary.ticks,
        "state_hash": summary.result and summary.result.state_hash,
        "final_figures": json.dumps(summary.stats, sort_keys=True),
    }


def _keys(copy: Copy, label: Label) -> Row:
    return {
        "dataset_version": dataset_version(copy.summary),
        "benchmark": benchmark_name(copy.summary),
        "model_id": model_id(copy.summary),
        "series_id": label.series_id,
        "run_id": copy.summary.started.id,
        "episode": copy.number,
    }


def _figures(stats: Mapping[str, Any]) -> Row:
    goods = stats.get("goods")
    return {
        **{name: stats.get(name) for name in _SAME_NAME},
        "structures": stats.get("structures_map_wide"),
        "goods": None if goods is None else _counts(sorted(goods.items())),
    }


def _spending(summary: Summary) -> Row:
    account = summary.spending.play
    usage, minutes = account.usage, summary.game_seconds / 60
    tokens = {
        "tokens_total": usage.total,
        "tokens_input": usage.input,
        "tokens_cache_read": usage.cache_read,
        "tokens_cache_write": usage.cache_write,
        "tokens_output": usage.output,
        "cached_share": usage.cache_read / usage.prompt if usage.prompt else None,
        "tokens_per_game_minute": usage.total / minutes if minutes else None,
    }
    return {
        "inference_seconds": account.inference_ms / 1000,
        "compactions": summary.spending.compactions,
        **(dict.fromkeys(tokens) if account.tokens is None else tokens),
        "cost_usd": account.cost_usd,
        "cost_source": account.cost_source,
    }


def _counts(pairs: Sequence[tuple[str, int]]) -> list[Row]:
    return [{"name": name, "count": count} for name, count in pairs]


def _game(summary: Summary) -> Mapping[str, Any]:
    game: Mapping[str, Any] = summary.started.config.get("game", {})
    return game
