"""The other games on a game's map."""

import contextlib
from pathlib import Path

import attrs

from actors.endings import BadInput
from actors.journal.files import EVENTS
from arena.site.sources import DAMAGE, Source, first_event, source_at
from arena.site.stories import read_story
from arena.site.values import Story

MOST_OTHERS = 20


def runs_near(folder: Path) -> list[Source]:
    """The runs in `folder`; or, if it is one, those of its sweep or of the folder that it is in."""
    folder = folder.resolve()
    if (folder / EVENTS).exists():
        sweep = folder.parent.parent
        folder = sweep if (sweep / "sweep.json").exists() else folder.parent
    found = []
    for depth in range(1, 6):  # as deep as a dataset, but not all of a disk
        for journal in folder.glob("*/" * depth + EVENTS):
            with contextlib.suppress(BadInput, *DAMAGE):
                if journal.parent == journal.parent.resolve():  # not by way of a link
                    found.append(source_at(journal.parent))
    return found


@attrs.define
class Neighbours:
    """Each is read once at most. One that is damaged is passed over."""

    sources: list[Source]
    _titles: dict[str, str | None] = attrs.Factory(dict)
    _stories: dict[str, Story | None] = attrs.Factory(dict)

    def of(self, source: Source, story: Story) -> list[Story]:
        """Finished games on the same map, at the same length."""
        found: dict[str, Story] = {}
        for other in self.sources:
            if other.page == source.page or self._title(other) != self._title(source):
                continue
            theirs = self._story(other)
            if theirs and theirs.card.counts and _ground(theirs) == _ground(story):
                found[other.page] = theirs
            if len(found) == MOST_OTHERS:
                break
        return list(found.values())

    def _title(self, source: Source) -> str | None:
        """From the first line, so that most journals need not be read."""
        if source.page not in self._titles:
            self._titles[source.page] = first_event(source.folder).get("title")
        return self._titles[source.page]

    def _story(self, source: Source) -> Story | None:
        if source.page not in self._stories:
            self._stories[source.page] = None
            with contextlib.suppress(BadInput, *DAMAGE):
                self._stories[source.page] = attrs.evolve(read_story(source), turns=[])
        return self._stories[source.page]


def _ground(story: Story) -> tuple[object, ...]:
    return story.card.terms.game, story.card.map, story.budget_seconds
