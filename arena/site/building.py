"""Building a site in a folder, or bringing the one there up to date."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from importlib import resources
from pathlib import Path

import attrs

from actors.endings import BadInput
from actors.journal.files import replace_file
from arena.runs.parallel import map_runs
from arena.site import memory
from arena.site.game_folder import PAGE, make_game_folder
from arena.site.pages import front_pages
from arena.site.ranking import Board, boards_of
from arena.site.sources import Source, find_sources
from arena.site.values import Card

MARK = ".arena-site"

Progress = Callable[[int, int], None]  # pages made, of how many


@attrs.frozen
class Built:
    cards: list[Card]
    boards: list[Board]
    made: int  # game pages; the others were up to date
    skipped: dict[Path, str]


def build_site(folders: Sequence[Path], out: Path, title: str, progress: Progress) -> Built:
    sources, skipped = find_sources(folders)
    if not sources:
        raise BadInput(" ".join(["No run could be read.", *skipped.values()]))
    try:
        _claim(out, sources)
        cards, made = _update_games(sources, out, skipped, progress)
        cards.sort(key=lambda card: (-card.started_at, card.page))
        boards = boards_of(cards)
        _write_front(out, dict(front_pages(title, boards, cards)))
    except OSError as error:
        raise BadInput(f"Cannot write the site in {out}: {error.strerror or error}.") from None
    return Built(cards, boards, made, skipped)


def _claim(out: Path, sources: Sequence[Source]) -> None:
    """A build deletes pages that it no longer needs, so it works only in a folder of its own."""
    taken = out.is_file() or any(not path.name.startswith(".") for path in out.glob("*"))
    if taken and not (out / MARK).is_file():
        raise BadInput(f"{out} is neither empty nor a site of Arena's. Give --out a new folder.")
    site = out.resolve()
    for source in sources:
        if source.folder.is_relative_to(site) or site.is_relative_to(source.folder):
            raise BadInput(f"The site cannot be in a run, nor a run in it: {source.folder}.")
    if (out / "games").is_symlink():
        raise BadInput(f"{out / 'games'} is a link, which a site never holds.")
    (out / "games").mkdir(parents=True, exist_ok=True)
    (out / MARK).touch()


def _update_games(
    sources: Sequence[Source], out: Path, skipped: dict[Path, str], progress: Progress
) -> tuple[list[Card], int]:
    games, before, circumstances = out / "games", memory.recall(out), memory.circumstances()
    stamps = {source.page: memory.stamp_of(source, circumstances) for source in sources}
    made = {
        page: earlier
        for page, earlier in before.items()
        if earlier.stamp == stamps.get(page) and (games / page / PAGE).is_file()
    }
    kept, stale = len(made), [source for source in sources if source.page not in made]
    memory.remember(out, made)  # so that a kill leaves no page taken for what it was
    cards = map_runs(partial(make_game_folder, games), stale)
    try:
        for done, (source, card) in enumerate(zip(stale, cards, strict=True), 1):
            if isinstance(card, Card):
                made[source.page] = memory.Made(stamps[source.page], card)
            else:
                skipped[source.folder] = card
            progress(done, len(stale))
    finally:
        memory.remember(out, made)
    for folder in games.iterdir():
        if folder.name not in made and folder.is_dir():
            shutil.rmtree(folder)
    return [one.card for one in made.values()], len(made) - kept


def _write_front(out: Path, pages: dict[str, bytes]) -> None:
    static = resources.files(__package__) / "static"
    for name, data in (pages | {file.name: file.read_bytes() for file in static.iterdir()}).items():
        replace_file(out / name, data)
    for page in out.glob("board-*.html"):
        if page.name not in pages:
            page.unlink()
