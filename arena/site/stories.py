"""Reading a run for others to see: whoever recorded it, and with nothing private left in it."""

import os
from pathlib import Path
from typing import Any

import attrs

from actors.journal.files import read_lines
from actors.recorder.film import CHAPTERS, VIDEO
from actors.scrub import KNOWN_ONLY_HERE, Private, own_words_of
from arena.dataset.cleaning import Cleaner
from arena.record.folder import ANALYSIS
from arena.site.original import Keep, read_original
from arena.site.ours import read_ours
from arena.site.sources import Source, read_text
from arena.site.values import Story
from tools.content import Picture
from tools.fields.wording import whole_characters


def read_story(source: Source, keep: Keep = lambda picture: None) -> Story:
    """Raises `BadInput`, or one of `DAMAGE`. `keep` gets each picture that has no file."""
    folder = source.folder
    story = read_original(source, keep) if source.original else read_ours(source)
    others = source.attempts if len(source.attempts) > 1 else ()
    story = attrs.evolve(
        story,
        attempts=[*story.attempts, *others],
        analysis=read_text(folder / ANALYSIS) if (folder / ANALYSIS).exists() else None,
    )
    cleaner = _cleaner(source, story)
    clean: Story = _scrubbed(story, cleaner)
    # The recorder scrubbed what it drew, but may have run where these were not known as private.
    if any(leak.kind in KNOWN_ONLY_HERE for leak in cleaner.leaks) or not _is_video(folder / VIDEO):
        return clean
    lines = read_lines(folder / CHAPTERS) if (folder / CHAPTERS).exists() else ()
    chapters = {int(line["turn"]): line["start_ms"] / 1000 for _, line in lines}
    return attrs.evolve(clean, video=True, chapters=chapters)


def _cleaner(source: Source, story: Story) -> Cleaner:
    card = story.card
    key = os.environ.get(source.key_variable, "")
    private = Private.here([key], own_words_of(card.title, card.player, story.system_prompt))
    return Cleaner(private, redact=True, endpoint=card.settings.get("base_url"))


def _scrubbed(value: Any, cleaner: Cleaner) -> Any:
    """Every string at any depth, so that a field added later cannot be forgotten."""
    kind = type(value)
    if kind is str:
        return cleaner.text(whole_characters(value), "")
    if not value:
        return value
    if kind in (list, tuple):
        return kind(_scrubbed(item, cleaner) for item in value)
    if kind is dict:
        return {_scrubbed(key, cleaner): _scrubbed(item, cleaner) for key, item in value.items()}
    if kind is Picture or not hasattr(kind, "__attrs_attrs__"):
        return value
    return kind(
        **{f.name: _scrubbed(getattr(value, f.name), cleaner) for f in kind.__attrs_attrs__}
    )


def _is_video(path: Path) -> bool:
    """A download may have no file, or only Git LFS's pointer to it."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(8)[4:] == b"ftyp"
