"""A small dataset in the shapes of Crusader Bench's. Its players and figures are made up."""

import base64
import io
import json

import pyarrow
from PIL import Image
from pyarrow import parquet

from tools.content import Picture

MAPS = {"Oasis by the Sea": 2000, "Large Barren Desert": 2000, "Oasis by the Sea-1": 1500}


def picture(colour):
    jpeg = io.BytesIO()
    Image.new("RGB", (64, 36), colour).save(jpeg, "JPEG")
    return Picture.of(jpeg.getvalue(), "image/jpeg")


def add_run(
    dataset,
    name,
    *,
    model="made-up",
    map="Oasis by the Sea",
    version="1.5.1",
    final=(10_000, 100, 80),
    used=1.0,
    listed=True,
    image_path=None,
):
    """One picture is in the journal and one in a file. The video is only a pointer to one."""
    folder = dataset / f"v{version[:3]}" / "benchmark" / model / name / "episode-1"
    (folder / "images").mkdir(parents=True)
    inline, filed = picture("red"), picture("blue")
    (folder / filed.path).write_bytes(filed.data)
    (folder / "video.mp4").write_bytes(b"version https://git-lfs.github.com/spec/v1\n")
    seconds, figures = (
        MAPS[map],
        dict(zip(("net_worth", "population", "popularity"), final, strict=True)),
    )
    budget = {"gameSeconds": seconds - 2e-6, "usedGameSeconds": seconds * used}
    run = {
        "id": name,
        "model": {"name": model, "modelId": f"lab/{model}"},
        "benchmark": {"version": version, "fingerprint": "f" * 64},
        "startedAt": 1_790_000_000_000,
        "status": "completed" if used == 1 else "error",
        "turns": 2,
        "cost": 0.14,
        "progress": {"budget": budget, "finalPause": "Confirmed paused at tick 60,000"},
    }
    episode = {"save": f"{map} benchmark start", "map": map, "source": "final", "valid": used == 1}
    _write(folder / "run.json", run)
    _write(folder / "episode.json", episode | figures | {"game_time": 60_100})
    events = _events(base64.b64encode(inline.data).decode(), image_path or filed.path)
    _write(folder / "events.jsonl", *({"at": 0, "event": event} for event in events))
    tables = {
        "episode": [
            {"outcome": "valid" if used == 1 else "model_failure", "cost_source": "prices"}
        ],
        "timeline": [{"sample_game_seconds": 60.0 * n, "net_worth": 1000 * n} for n in range(3)],
    }
    for table, rows in tables.items():
        parquet.write_table(pyarrow.Table.from_pylist(rows), folder / f"{table}.parquet")
    evaluation = dataset / "evaluation.json"
    series = json.loads(evaluation.read_bytes())["series"] if evaluation.exists() else []
    _write(evaluation, {"series": series + [{"id": name, "model": model, "map": map}] * listed})
    return folder


def _events(encoded, path):
    image = {"type": "image", "mimeType": "image/jpeg"}
    thought = {"type": "thinking", "thinking": "Wood comes first."}
    reply = {"role": "assistant", "content": [thought], "stopReason": "toolUse"}
    result = {"content": [{"type": "text", "text": "placed"}, image | {"path": path}]}
    return [
        {
            "type": "host_observation",
            "message": {"role": "user", "content": [image | {"data": encoded}]},
        },
        {"type": "turn_start"},
        {"type": "message_update", "message": reply},
        {"type": "message_end", "message": reply},
        {"type": "tool_execution_start", "toolName": "build_structure", "args": {"name": "Hovel"}},
        {"type": "tool_execution_end", "toolName": "build_structure", "result": result},
        {
            "type": "message_end",
            "message": {"role": "toolResult", "content": [{"type": "omitted"}]},
        },
        {"type": "message_end", "message": reply},
    ]


def _write(path, *values):
    path.write_text("".join(f"{json.dumps(value)}\n" for value in values), encoding="utf-8")
