import shutil
import subprocess
import sys

import pytest

from actors.recorder.reel import QUICK, Reel
from tests.support.filming import chapters, frames, grey_frame, seconds

# Eight turns of 0.4 s, each a shade lighter than the last.
UNTIL_KILLED = """
import pathlib, sys
from actors.recorder.reel import SMALL, Reel
from tests.support.filming import grey_frame
reel = Reel(pathlib.Path(sys.argv[1]), SMALL)
for turn in range(1, 9):
    reel.chapter(turn, 100 * turn)
    reel.add(grey_frame(20 * turn), 400)
print(flush=True)
input()
"""


@pytest.fixture(scope="module")
def killed_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    command = [sys.executable, "-c", UNTIL_KILLED, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    return folder


@pytest.fixture
def folder(killed_once, tmp_path):
    return shutil.copytree(killed_once, tmp_path / "run")


def film(folder, *turns):
    reel = Reel(folder, QUICK)
    for turn in turns:
        reel.chapter(turn, 100 * turn)
        reel.add(grey_frame(20 * turn), 400)
    reel.close()


def turns_seen(folder):
    starts = (pixels for at, pixels in frames(folder / "video.mp4") if round(1000 * at) % 400 == 0)
    return [round(pixels.mean() / 20) for pixels in starts]


def test_after_a_kill_all_but_the_last_second_or_so_plays(folder):
    assert turns_seen(folder)[:5] == [1, 2, 3, 4, 5]


def test_the_video_spans_all_attempts(folder):
    before = turns_seen(folder)
    film(folder, 9, 10)
    film(folder, 10, 11)
    assert turns_seen(folder) == [*before, 9, 10, 10, 11]
    assert list(chapters(folder / "video.mp4")) == [f"Turn {n}" for n in [*before, 9, 10, 11]]
    assert seconds(folder / "video.mp4") == pytest.approx(0.4 * (len(before) + 4))
    assert sorted(path.name for path in folder.iterdir()) == ["chapters.jsonl", "video.mp4"]


def test_an_attempt_that_films_nothing_finishes_the_file_for_browsers(folder):
    film(folder)
    data = (folder / "video.mp4").read_bytes()
    assert b"moof" not in data
    assert data.index(b"moov") < data.index(b"mdat")
    assert chapters(folder / "video.mp4")["Turn 3"] == 0.8


@pytest.mark.parametrize("turns", [(), (9,)])
def test_a_kill_while_the_earlier_video_is_copied_loses_nothing(folder, turns):
    before = turns_seen(folder)
    (folder / "video.mp4").replace(folder / "video.earlier.mp4")
    (folder / "video.mp4").write_bytes((folder / "video.earlier.mp4").read_bytes()[:900])
    film(folder, *turns)
    assert turns_seen(folder) == [*before, *turns]


@pytest.mark.parametrize("kept", [0, 0.01, 0.2, 0.5, 0.7, 0.9, 0.99])
def test_files_torn_anywhere_are_continued(folder, kept):
    for path in folder.iterdir():
        data = path.read_bytes()
        path.write_bytes(data[: round(kept * len(data))])
    film(folder, 9)
    *before, last = turns_seen(folder)
    assert (before, last) == (list(range(1, len(before) + 1)), 9)
    assert before or kept < 0.9


def test_a_video_that_is_a_list_of_other_files_is_not_followed(folder):
    (folder / "video.mp4").replace(folder / "other.mp4")
    (folder / "video.mp4").write_bytes(b"ffconcat version 1.0\nfile other.mp4\n")
    film(folder, 9)
    assert turns_seen(folder) == [9]
