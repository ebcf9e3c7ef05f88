"""What would survive a power cut, at each moment of an episode."""

import os

import attrs
import pytest

from actors import events
from actors.journal.files import EVENTS
from actors.model.events import Delta, Replied
from tests.support.episodes import BEGIN, PRESS, Played, play, saying
from tests.support.provider import Fault, Provider
from tests.support.toy import Toy, toy_game


@attrs.define
class Disk:
    synced: dict = attrs.Factory(dict)  # how many bytes, by inode

    def fsync(self, descriptor):
        status = os.fstat(descriptor)
        self.synced[status.st_ino] = status.st_size

    def would_keep(self, path):
        return path.read_bytes()[: self.synced.get(path.stat().st_ino, 0)]


@pytest.fixture
def disk(monkeypatch):
    disk = Disk()
    monkeypatch.setattr(os, "fsync", disk.fsync)
    return disk


async def watch(folder, look):
    """Plays against a model that thinks for a second, and gives `look` the events so far."""

    class Events(list):
        def append(self, event):
            super().append(event)
            look(self)

    provider = Provider(saying(BEGIN, PRESS, PRESS), lambda *_: Fault("slow", seconds=1))
    await play(toy_game(Toy()), None, folder, played=Played(provider, Events()))


async def test_a_reply_is_safe_before_its_calls_run(mock_time, disk, tmp_path):
    at_risk = []

    def look(so_far):
        if isinstance(so_far[-1], events.ToolStart):
            safe = disk.would_keep(tmp_path / EVENTS).count(Replied.type.encode())
            at_risk.append(sum(isinstance(event, Replied) for event in so_far) - safe)

    await watch(tmp_path, look)
    assert at_risk == [0, 0, 0]


async def test_pictures_are_made_safe_while_the_model_thinks(mock_time, disk, tmp_path):
    safe = []

    def look(so_far):
        if isinstance(so_far[-1], Delta):
            pictures = (tmp_path / "images").iterdir()
            safe.extend(disk.would_keep(path) == path.read_bytes() for path in pictures)

    await watch(tmp_path, look)
    assert safe and all(safe)
