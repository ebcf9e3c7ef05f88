"""What the recorder is told about the video that it is to make."""

from pathlib import Path

import attrs

VIDEO = "video.mp4"
CHAPTERS = "chapters.jsonl"


@attrs.frozen
class Film:
    folder: Path
    player: str  # the name to show
    scripted: bool
    secrets: tuple[str, ...] = attrs.field(default=(), repr=False)
