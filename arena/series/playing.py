"""A series and its folder. Where it stands is read from its runs' journals, never stored."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import attrs

from actors.endings import BadInput, Ending
from actors.journal.files import replace_file
from arena.config import Config
from arena.record.state import Json
from arena.runs.playing import OpenRun, require_same_play, require_same_rules
from arena.runs.starting import source_for, start_run
from arena.runs.trust import remember, require_trust
from arena.series.attempts import Attempt, attempts_in, is_done, play_out
from arena.series.folder import Folder, Recorded
from arena.series.results import result_of
from tools.notes import Page


@attrs.define
class Series:
    """A series whose folder this process has locked."""

    folder: Folder
    recorded: Recorded
    episodes: list[list[Attempt]]  # the attempts at each, the last of which is the one that counts
    hitch: Ending | None = None  # why it has stopped short
    playing: bool = False

    @property
    def config(self) -> Config:
        return self.recorded.config

    @property
    def latest(self) -> list[Attempt]:
        return [attempts[-1] for attempts in self.episodes if attempts]

    @property
    def complete(self) -> bool:
        return all(attempts and not attempts[-1].hitch for attempts in self.episodes)

    @property
    def status(self) -> str:
        return "completed" if self.complete else "running" if self.playing else "paused"

    async def play(self, play: Callable[[OpenRun], Awaitable[None]]) -> None:
        """Until the end or a hitch. Cancel it to stop the series."""

        async def play_and_save(run: OpenRun) -> None:
            self.save()
            await play(run)

        self.playing = True
        try:
            for index, attempts in enumerate(self.episodes):
                if is_done(attempts, self.config):
                    continue
                start = partial(self._start, index)
                self.hitch = await play_out(self.config, attempts, start, play_and_save)
                if self.hitch:
                    break
        finally:
            self.playing = False
            self.hitch = self.hitch or next(filter(None, (a.hitch for a in self.latest)), None)
            self.save()

    def save(self) -> None:
        """The journals are the record, so a file that cannot be written stops nothing."""
        with contextlib.suppress(OSError):
            for number, attempt in enumerate(self.latest, 1):
                if attempt.summary.reflected and (playbook := attempt.summary.notes.playbook):
                    path = self.folder.path / f"playbook-after-episode-{number}.md"
                    replace_file(path, playbook.text.encode(errors="backslashreplace"))
            self.folder.write(self._state())

    def _start(self, index: int) -> Path:
        playbook = None
        if self.config.series.learning:
            playbook = self.episodes[index - 1][-1].summary.notes.playbook if index else Page()
        place = {
            "id": self.recorded.id,
            "episode": index + 1,
            "episodes": len(self.episodes),
            "attempt": max((attempt.number for attempt in self.episodes[index]), default=0) + 1,
        }
        return start_run(self.config, self.folder.path, playbook=playbook, series=place)

    def _state(self) -> Json:
        config, first = self.config, next(iter(self.latest), None)
        title = first and first.summary.started.title
        save = config.tables()["game"].get("save")
        about = {"save": save, "map": title, "benchmark": title, "model": config.model.id}
        return {
            "id": self.recorded.id,
            **about,
            "episodes": len(self.episodes),
            "status": self.status,
            "stopped": self.hitch and self.hitch.detail,
            "settings": {
                **about,
                "config": self.folder.tables_of(config),
                "learning": config.series.learning,
                "version": self.recorded.version,
            },
            "results": [
                {"episode": number, "attempt": attempt.number, **result_of(attempt)}
                for number, attempts in enumerate(self.episodes, 1)
                for attempt in sorted(attempts, key=lambda attempt: attempt.number)
            ],
        }


def start_series(config: Config, parent: Path) -> Path:
    source_for(config, config.make_game())
    remember(config)
    return Folder.create("series", parent, config).path


@contextlib.contextmanager
def open_series(
    path: Path, overrides: Sequence[str] = (), *, trusted: bool = False
) -> Iterator[Series]:
    """Raises `BadInput` if the series cannot go on. `trusted` is for one that we have just made."""
    folder = Folder("series", path.resolve())
    with folder.open(overrides) as recorded:
        config = recorded.config
        require_same_play(recorded.before, config)
        if config.series != recorded.before.series:
            raise BadInput("A series cannot change its [series] table half way.")
        series = Series(folder, recorded, _episodes_in(folder, recorded))
        if not trusted and not all(is_done(attempts, config) for attempts in series.episodes):
            require_same_rules(config, recorded.version)
            require_trust(config, overrides, recorded.before)
            source_for(config, config.make_game())
            remember(config)
        yield series


def _episodes_in(folder: Folder, recorded: Recorded) -> list[list[Attempt]]:
    episodes: list[list[Attempt]] = [[] for _ in range(recorded.config.series.episodes)]
    for attempt in attempts_in(folder.path):
        place = attempt.summary.started.series or {}
        if place.get("id") == recorded.id:
            if place.get("episode") not in range(1, len(episodes) + 1):
                raise BadInput(f"{attempt.folder} is not one of this series' episodes.")
            episodes[int(place["episode"]) - 1].append(attempt)
    return episodes
