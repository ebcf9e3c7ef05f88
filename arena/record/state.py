"""The state files of a run's folder, as JSON values. Names follow the Crusader Bench dataset."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Any

import attrs

from actors.endings import Cause, Outcome
from actors.journal.files import FORMAT
from arena.record.summary import Summary

Json = dict[str, Any]

_KINDS = {"model": "agent"}  # the dataset's word for a model under its own harness


def iso(unix_ms: int) -> str:
    return datetime.fromtimestamp(unix_ms / 1000, UTC).isoformat(timespec="milliseconds")


def status(summary: Summary) -> str:
    if summary.result:
        return "completed" if summary.ending.outcome is Outcome.VALID else "error"
    if not (summary.attempts and summary.attempts[-1].ended):
        return "running"
    return "stopped" if summary.ending.outcome is Outcome.STOPPED else "error"


def run_json(summary: Summary, folder: str) -> Json:
    started, account = summary.started, summary.spending.play
    tools = json.dumps([attrs.asdict(tool) for tool in started.tools], sort_keys=True)
    running = status(summary) == "running"
    return {
        "format": FORMAT,
        "id": started.id,
        "name": f"{started.title}, played by {summary.player}",
        "folder": folder,
        "player": started.player,
        "modelId": _model(summary)["modelId"],
        "model": _model(summary),
        "benchmarkType": started.title,
        "benchmark": started.benchmark,
        "harness": {
            **started.harness,
            "systemPromptSha256": _sha256(started.system_prompt),
            "toolsSha256": _sha256(tools),
        },
        "config": started.config | {"run": summary.limits},
        "clock": started.clock,
        "series": started.series,
        "forkedFrom": started.forked_from,
        "startedAt": summary.started_at,
        "endedAt": None if running else summary.decided_at or summary.attempts[-1].last_at,
        "status": status(summary),
        "attempts": len(summary.attempts),
        "turns": summary.turns,
        "tokens": account.tokens,
        "cost": account.cost_usd,
        "costSource": account.cost_source,
        "estimatedCost": account.estimated_usd,
        "eventCount": summary.entries,
        "progress": {
            "budget": _budget(summary),
            "stopReason": None if running else summary.ending.detail,
            "finalPause": summary.result and _final_pause(summary),
            "ticksLost": summary.ticks_lost,
            "compactions": summary.spending.compactions,
            "inference": _inference(summary),
            **attrs.asdict(summary.notes),
        },
    }


def inputs_json(summary: Summary) -> Json:
    started = summary.started
    return {
        "format": FORMAT,
        "config": started.config,
        "model": _model(summary),
        "systemPrompt": started.system_prompt,
        "tools": [attrs.asdict(tool) for tool in started.tools],
        "startedAt": summary.started_at,
    }


def episode_json(summary: Summary, folder: str) -> Json:
    started, ending, stats = summary.started, summary.ending, dict(summary.stats)
    valid = ending.outcome is Outcome.VALID
    anchors = summary.scale and summary.scale.anchors
    if "game_month" in stats:
        stats["date"] = {"month": stats["game_month"], "year": stats.get("game_year")}
    if summary.score and anchors and "idle_net_worth" in anchors:
        stats["net_worth_baseline"] = anchors["idle_net_worth"]
        stats["net_worth_growth"] = stats["net_worth"] - anchors["idle_net_worth"]
    return {
        "format": FORMAT,
        "episode": (started.series or {}).get("episode", 1),
        "benchmark": started.benchmark,
        "series": started.series,
        "outcome": ending.outcome,
        "cause": ending.cause,
        "valid": valid,
        "invalid": None if valid else [ending.detail],
        "source": "final" if summary.result else "last_observed",
        "score": summary.score and summary.score.total,
        "scale": summary.score and summary.score.scale,
        "parts": summary.score and summary.score.parts,
        "anchors": anchors,
        "unscored": summary.scale and summary.scale.unscored,
        "state_hash": summary.result and summary.result.state_hash,
        "ticks": summary.ticks,
        "map": started.title,
        **stats,
        "run": {
            "id": started.id,
            "folder": folder,
            "player": summary.player,
            "status": status(summary),
            "stopReason": ending.detail,
            "budget": _budget(summary),
            "turns": summary.turns,
            "tokens": summary.spending.play.tokens,
            "cost": summary.spending.play.cost_usd,
            "inference": _inference(summary),
        },
    }


def results_json(summary: Summary, folder: str) -> Json:
    assert summary.decided_at is not None
    started, report = summary.started, dict(summary.report)
    return {
        "format": FORMAT,
        "kind": _KINDS.get(started.player, started.player),
        "player": summary.player,
        "map": started.title,
        "benchmark": started.benchmark,
        "run": {"id": started.id, "folder": folder},
        "source": "final",
        "read_at": iso(summary.decided_at),
        "game": {
            "date": report.pop("date", None),
            "ticks": summary.ticks,
            "played_seconds": summary.game_seconds,
            "budget_seconds": summary.budget_seconds,
        },
        **report,
    }


def memory_json(summary: Summary) -> Json:
    return {
        "format": FORMAT,
        **attrs.asdict(summary.notes),
        "handoff": summary.handoff,
        "compactions": summary.spending.compactions,
    }


def _model(summary: Summary) -> Json:
    model = summary.started.config.get("model", {})
    return {
        "name": summary.player,
        "modelId": model.get("id"),
        "api": model.get("api"),
        "baseUrl": model.get("base_url"),
        "reasoning": model.get("reasoning"),
        "maxTokens": model.get("max_tokens"),
        "providers": model.get("providers"),
        "allowFallbacks": model.get("allow_fallbacks"),
        "prices": model.get("prices"),
    }


def _budget(summary: Summary) -> Json:
    minutes, cause = summary.limits.get("wall_limit_minutes"), summary.ending.cause
    return {
        "gameSeconds": summary.budget_seconds,
        "usedGameSeconds": summary.game_seconds,
        "wallLimitSeconds": minutes * 60 if isinstance(minutes, int | float) else None,
        "wallUsedSeconds": summary.wall_ms / 1000,
        "endedBy": cause if cause in (Cause.GAME_TIME, Cause.WALL_LIMIT) else None,
    }


def _inference(summary: Summary) -> Json:
    account = summary.spending.play
    return {
        "completed": account.replies,
        "failed": account.failures,
        "totalMs": round(account.inference_ms),
        "retryMs": round(account.retry_ms),
    }


def _final_pause(summary: Summary) -> str:
    if summary.started.clock == "never_paused":
        return "Not paused: this game never is"
    return f"Confirmed paused at tick {summary.ticks}"


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
