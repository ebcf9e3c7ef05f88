"""One game's folder in the site: its page, its pictures and its video."""

import os
import shutil
from pathlib import Path

from actors.endings import BadInput
from actors.recorder.film import VIDEO
from arena.site.pages import game_page
from arena.site.sources import DAMAGE, Source, why_damaged
from arena.site.stories import read_story
from arena.site.values import Card, Story
from tools.content import Picture

PAGE = "index.html"


def make_game_folder(games: Path, source: Source) -> Card | str:
    """The game's card, or why it has none. Raises `OSError` if the site cannot be written."""
    folder = games / source.page
    if folder.exists():  # never written over: a file here may be a link to one of the record's
        shutil.rmtree(folder)
    (folder / "images").mkdir(parents=True)
    pictures: set[str] = set()

    def keep(picture: Picture) -> None:
        (folder / picture.path).write_bytes(picture.data)
        pictures.add(picture.path)

    try:
        story = read_story(source, keep)
        for name in _pictures_of(story) - pictures:
            if _bring(source.folder / name, folder / name, final=True):
                pictures.add(name)
        page = game_page(story, pictures)
    except (BadInput, *DAMAGE) as error:
        return why_damaged(error)
    if story.video and not _bring(source.folder / VIDEO, folder / VIDEO, final=story.card.counts):
        return f"{VIDEO} has gone."
    (folder / PAGE).write_bytes(page)
    return story.card


def _pictures_of(story: Story) -> set[str]:
    shown = [story.overview, *(turn.picture for turn in story.turns)]
    shown += [picture for turn in story.turns for call in turn.calls for picture in call.pictures]
    return {picture.path for picture in shown if picture}


def _bring(file: Path, target: Path, *, final: bool) -> bool:
    """False if the run lacks it. A file that will never change again is linked, to save room."""
    try:
        if final:
            os.link(file, target)
            return True
    except OSError:  # another disk, or one without links
        pass
    if not (file.is_file() and os.access(file, os.R_OK)):
        return False
    shutil.copyfile(file, target)
    return True
