"""One episode's files, on their way into a bundle.

Only the journal is scrubbed and copied. The other files are derived again from the copy, by the
code that first wrote them, so they can neither disagree with it nor hold what it has lost.
"""

import json
import shutil
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.journal.codec import pictures_in
from actors.journal.files import EVENTS, REPLAY, read_entries, read_lines, to_line
from actors.recorder.film import CHAPTERS, VIDEO
from actors.scrub import KNOWN_ONLY_HERE
from arena.dataset.cleaning import Cleaner
from arena.dataset.images import copy_pictures
from arena.dataset.sources import Run
from arena.dataset.tally import build_tally
from arena.record.folder import ABOUT_ANALYSIS, ANALYSIS, DerivedFiles
from arena.record.summary import Summary
from arena.runs.folders import require_plain
from tools.content import Picture


@attrs.frozen
class Copy:
    """An episode in a bundle. All of it is scrubbed."""

    folder: Path
    number: int
    summary: Summary
    tally: Counter[str]
    image_references: int
    video_withheld: bool

    @property
    def has_video(self) -> bool:
        return (self.folder / VIDEO).exists()


def copy_episode(run: Run, bundle: Path, cleaner: Cleaner) -> Copy:
    target = bundle / f"episode-{run.number}"
    target.mkdir()
    shown = [picture for entry in read_entries(run.folder) for picture in pictures_in(entry.event)]
    pictures = copy_pictures(shown, run.folder, target, untouched=run.summary.overview)

    earlier_leaks = len(cleaner.leaks)
    _copy_lines(run.folder / EVENTS, target, cleaner, pictures)
    # The recorder scrubbed what it drew, but may have run where these were not known as private.
    withheld = (run.folder / VIDEO).exists() and any(
        leak.kind in KNOWN_ONLY_HERE for leak in cleaner.leaks[earlier_leaks:]
    )
    if (run.folder / VIDEO).exists() and not withheld:
        shutil.copyfile(run.folder / VIDEO, target / VIDEO)
        _copy_lines(run.folder / CHAPTERS, target, cleaner, {})
    _copy_lines(run.folder / REPLAY, target, cleaner, {})
    if (run.folder / ANALYSIS).exists():
        copy_text(run.folder / ANALYSIS, target, cleaner)
    if (run.folder / ABOUT_ANALYSIS).exists():
        write_json(target / ABOUT_ANALYSIS, clean_json(run.folder / ABOUT_ANALYSIS, cleaner))

    entries = list(read_entries(target))
    derived = DerivedFiles(target, entries)
    if derived.problem:
        raise BadInput(f"The files of {run.folder} could not all be written. Is the disk full?")
    tally = build_tally(entry.event for entry in entries)
    return Copy(target, run.number, derived.summary, tally, len(shown), withheld)


def copy_text(path: Path, folder: Path, cleaner: Cleaner) -> None:
    text = cleaner.text(_read(path), str(path))
    (folder / path.name).write_text(text, encoding="utf-8", newline="\n")


def clean_json(path: Path, cleaner: Cleaner) -> Any:
    try:
        return cleaner.value(json.loads(_read(path)), str(path))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not JSON: {error}") from None


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8", newline="\n")


def _read(path: Path) -> str:
    require_plain(path)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text.") from None


def _copy_lines(
    path: Path, folder: Path, cleaner: Cleaner, pictures: Mapping[str, Picture]
) -> None:
    if path.exists():
        with (folder / path.name).open("wb") as file:
            for number, line in read_lines(path):
                file.write(to_line(cleaner.value(_renamed(line, pictures), str(path), number)))


def _renamed(value: Any, pictures: Mapping[str, Picture]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, pictures) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") == "image" and (picture := pictures.get(str(value.get("path")))):
        return value | {"mimeType": picture.mime_type, "path": picture.path}
    return {key: _renamed(item, pictures) for key, item in value.items()}
