"""A run from the Crusader Bench dataset, which another harness recorded."""

import base64
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput, Outcome
from actors.journal.files import EVENTS, read_lines
from arena.compare.games import Terms
from arena.record.prose import clock_text
from arena.runs.folders import require_run
from arena.site.sources import Source, read_json, read_text
from arena.site.values import FULL_BUDGET, UNLISTED, Card, Json, Story, Transcript
from scorer.reading import TICKS_PER_SECOND
from scorer.score import CRUSADER_BENCH, CRUSADER_BENCH_ANCHORS, Anchors, score
from tools.content import SUFFIXES, Picture
from tools.crusader.facts.maps import MAPS
from tools.crusader.record import HEADLINE

GAME = "Crusader Bench dataset"
_IMAGE_PATH = re.compile(r"images/[0-9a-f]{16}\.(jpg|jpeg|png|webp)")
_NOTES = {"Notebook": "notebook.md", "Playbook": "playbook.md"}

Keep = Callable[[Picture], None]


def read_original(source: Source, keep: Keep) -> Story:
    """`keep` gets each picture that the journal itself holds. There may be hundreds of MB."""
    folder = source.folder
    require_run(folder)
    run, episode = read_json(folder / "run.json"), read_json(folder / "episode.json")
    progress = run.get("progress") or {}
    budget = progress.get("budget") or episode["run"]["budget"]
    seconds, used = float(budget["gameSeconds"]), budget.get("usedGameSeconds")
    paused = str(progress.get("finalPause")).startswith("Confirmed paused")
    final = paused and episode.get("source") == "final"
    whole = episode.get("valid") is True or (final and (used or 0) >= FULL_BUDGET * seconds)
    anchors, parts = _anchors(episode, seconds), {}
    figures = [episode.get(name) for name in ("net_worth", "population", "popularity")]
    value = figures[0] if whole else None
    if anchors and whole:
        earned = score(CRUSADER_BENCH, anchors, *figures)
        value, parts = earned.total, dict(earned.parts)
    worth = "net worth without arms" if episode.get("arms_counted") is False else "net worth"
    off_scale = f"{worth} after {round(seconds):,} game seconds"
    measure = f"the {CRUSADER_BENCH} scale" if anchors else off_scale
    play = _Play(keep, _first_tick(episode, used))
    for _, line in read_lines(folder / EVENTS):
        play.add(line["event"])
    card = _card(source, run, episode, measure, None if value is None else float(value))
    inputs, interview = _optional(folder / "inputs.json"), _optional(folder / "interview.json")
    overview, notes = folder / "final-overview.jpg", {k: folder / v for k, v in _NOTES.items()}
    reasons = episode.get("invalid") or [progress.get("stopReason") or "It did not end in time."]
    return Story(
        card=attrs.evolve(card, on_scale=bool(parts)),
        ending=None if episode.get("valid") else " ".join(map(str, reasons)),
        unscored=None if anchors else "this map, length or variant has no reference game.",
        parts=parts,
        anchors=attrs.asdict(anchors) if anchors else {},
        headline=HEADLINE,
        final=episode,
        report=_report(_optional(folder / "results.json") or episode),
        timeline=_rows(folder / "timeline.parquet"),
        game_seconds=used,
        budget_seconds=seconds,
        tokens=run.get("tokens"),
        facts={
            "Real time": clock_text(budget["wallUsedSeconds"])
            if "wallUsedSeconds" in budget
            else None,
            "Reasoning": run["model"].get("reasoning"),
            "Reply limit, tokens": run["model"].get("maxTokens"),
            "Compactions": progress.get("compactions"),
            "Run": source.id,
        },
        system_prompt=str(inputs.get("systemPrompt", "")),
        overview=Picture("image/jpeg", overview.name) if overview.exists() else None,
        turns=play.transcript.turns,
        interview=[
            (str(one["title"]), str(one["question"]), str(one.get("answer") or ""))
            for one in interview.get("exchanges", ())
        ],
        notes={title: read_text(path) for title, path in notes.items() if path.exists()},
        attempts=[],
    )


def _anchors(episode: Json, seconds: float) -> Anchors | None:
    """No file of the dataset holds the score. It applies to three maps, each at its own budget."""
    for facts in MAPS.values():
        if episode.get("save") == facts.save or episode.get("map") == facts.title:
            anchors = CRUSADER_BENCH_ANCHORS[facts.name]
            same_start = episode.get("net_worth_baseline") in (None, anchors.idle_net_worth)
            if round(seconds) == facts.seconds and same_start and episode.get("arms_counted", True):
                return anchors
    return None


def _card(source: Source, run: Json, episode: Json, measure: str, value: float | None) -> Card:
    (row,) = _rows(source.folder / "episode.parquet") or [{}]
    model, series, benchmark = run["model"], run.get("series") or {}, run.get("benchmark") or {}
    version = tuple(map(int, re.findall(r"\d+", benchmark.get("version") or "")))
    trial = f"trial {str(benchmark.get('fingerprint'))[:12]}"
    minor, patch = (".".join(map(str, numbers)) for numbers in (version[:2], version))
    otherwise = Outcome.STOPPED if run.get("status") == "stopped" else Outcome.INFRASTRUCTURE
    learns = bool(series) and (source.folder / "playbook.md").exists()
    title = str(episode.get("map") or episode["save"])
    return Card(
        terms=Terms(GAME, f"version {minor}" if version else trial, "paused", measure),
        player=str(model.get("name") or model["modelId"]) + " with a playbook" * learns,
        settings={"reasoning": model.get("reasoning"), "id": model.get("modelId")},
        map=title,
        seed=None,
        draw=str(series["id"]) if learns else source.id,
        outcome=Outcome.VALID if episode.get("valid") else Outcome(row.get("outcome") or otherwise),
        value=value,
        page=source.page,
        original=True,
        kind="model",
        title=title,
        version=version or None,
        version_name=f"Crusader Bench {patch or trial}",
        on_scale=False,
        barred=UNLISTED if version and not source.listed else None,
        series=str(series["id"]) if series else None,
        episode=int(series["episode"]) if series else None,
        started_at=int(run["startedAt"]),
        turns=int(run.get("turns") or 0),
        cost_usd=None if run.get("cost") is None else float(run["cost"]),
        list_prices=row["cost_source"] == "prices" if row else bool(model.get("prices")),
    )


def _first_tick(episode: Json, used: float | None) -> float | None:
    last = episode.get("game_time")
    return None if last is None or used is None else last - used * TICKS_PER_SECOND


def _report(results: Json) -> Json:
    about_the_run = "format kind player map save benchmark run source read_at episode series game"
    return {name: item for name, item in results.items() if name not in about_the_run.split()}


def _optional(path: Path) -> Json:
    return dict(read_json(path)) if path.exists() else {}


def _rows(path: Path) -> list[Json]:
    if not path.exists():
        return []
    import pyarrow
    from pyarrow import parquet

    try:
        with path.open("rb") as file:
            return list(parquet.ParquetFile(file).read().to_pylist())
    except (pyarrow.ArrowException, OSError) as error:
        raise BadInput(f"{path} is damaged: {error}") from None


@attrs.define
class _Play:
    keep: Keep
    first_tick: float | None
    transcript: Transcript = attrs.Factory(Transcript)
    _turn: int = 0
    _seconds: float | None = None  # known only from a reading since the last turn began

    def add(self, event: Json) -> None:
        message = event.get("message")
        match event["type"]:
            case "preparation_reply":
                self.transcript.begin(0, None, *_words(event["reply"]))
            case "message_end" if message and message["role"] == "assistant":
                self._add_reply(message)
            case "message_end" | "host_observation" if message and message["role"] == "user":
                text, told = _words(message)[1], self.transcript.turns[-1:]
                echoed = bool(told) and text in told[0].told
                self.transcript.tell("" if echoed else text, self._pictures(message))
            case "tool_execution_start":
                self.transcript.call(str(event["toolName"]), event.get("args"))
            case "tool_execution_end":
                result, failed = event["result"], bool(event.get("isError"))
                self.transcript.answer(_words(result)[1], self._pictures(result), failed)
                self._read_clock((result.get("details") or {}).get("readerStats") or {})
            case "compaction_checkpoint":
                handoff = event.get("handoff")
                self.transcript.asides.append(f"The conversation was compacted to: {handoff}")

    def _add_reply(self, reply: Json) -> None:
        if reply.get("stopReason") in ("error", "aborted", "length"):
            why = reply.get("errorMessage") or reply["stopReason"]
            self.transcript.asides.append(f"A reply was dropped: {why}")
        else:
            self._turn += 1
            self.transcript.begin(self._turn, self._seconds, *_words(reply))
            self._seconds = None

    def _read_clock(self, sample: Json) -> None:
        tick = (sample.get("observation") or {}).get("game_time")
        if tick is not None and self.first_tick is not None:
            self._seconds = max(0, tick - self.first_tick) / TICKS_PER_SECOND

    def _pictures(self, message: Json) -> list[Picture]:
        pictures = []
        for block in _blocks(message):
            if block["type"] != "image" or block.get("mimeType") not in SUFFIXES:
                continue
            if _IMAGE_PATH.fullmatch(str(block.get("path"))):
                pictures.append(Picture(block["mimeType"], block["path"]))
            elif data := _decoded(block.get("data")):
                picture = Picture.of(data, block["mimeType"])
                self.keep(picture)
                pictures.append(attrs.evolve(picture, data=b""))
        return pictures


def _decoded(data: Any) -> bytes:
    """Empty for the stub that stands for a picture in its echoes."""
    try:
        return base64.b64decode(data, validate=True)
    except (ValueError, TypeError):
        return b""


def _blocks(message: Json | str) -> list[Json]:
    content = message if isinstance(message, str) else message.get("content") or []
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content)


def _words(message: Json | str) -> tuple[str, str]:
    """Its reasoning, and its text."""
    thinking, text = (
        "\n".join(str(block[kind]) for block in _blocks(message) if block["type"] == kind)
        for kind in ("thinking", "text")
    )
    return thinking, text
