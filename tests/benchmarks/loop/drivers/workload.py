"""What the Python drivers share. Each is run as `DRIVER URL FRAMES LOGS`."""

import base64
import itertools
import sys
from pathlib import Path

URL, FRAMES, LOGS = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
SYSTEM, PROMPT, DESCRIPTION = "You play a game.", "Play.", "Look at the screen."
OPENING = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": PROMPT}]
_OBSERVE = {"name": "observe", "description": DESCRIPTION}
_NO_PARAMETERS = {"parameters": {"type": "object", "properties": {}}}
OPTIONS = {
    "model": "bench",
    "tools": [{"type": "function", "function": _OBSERVE | _NO_PARAMETERS}],
    "stream": True,
    "stream_options": {"include_usage": True},
}
_numbers = itertools.count()


def next_frame():
    """Its text and its JPEG."""
    stem = FRAMES / str(next(_numbers))
    return stem.with_suffix(".txt").read_text("utf-8"), stem.with_suffix(".jpg").read_bytes()


def data_url(jpeg):
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def exchange(words, call):
    """The chat messages of one turn: the reply, its call's result, and that result's picture."""
    text, jpeg = next_frame()
    return [
        {"role": "assistant", "content": "".join(words), "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call["id"], "content": text},
        {"role": "user", "content": [{"type": "image_url", "image_url": {"url": data_url(jpeg)}}]},
    ]
