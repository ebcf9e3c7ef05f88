import pytest

from arena.sweep import mirror
from arena.sweep.mirror import Mirror, Piece


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "PIECE_BYTES", 5)
    run = tmp_path / "there" / "run"
    (run / "images").mkdir(parents=True)
    for name in ("events.jsonl", "replay.jsonl", "images/a.jpg", "video.mp4"):
        (run / name).write_bytes(b"the first line\n")
    return run


def files(folder):
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def send(source, target, *, everything):
    pieces = list(source.changes(everything=everything))
    for piece in pieces:
        target.receive(piece)
    return pieces


def test_only_what_is_new_is_sent_and_events_go_last(run, tmp_path):
    there, here = Mirror(run.parent), Mirror(tmp_path / "here")
    pieces = send(there, here, everything=False)
    assert [p.path for p in pieces if p.last] == [
        "run/images/a.jpg",
        "run/replay.jsonl",
        "run/events.jsonl",
    ]

    with (run / "events.jsonl").open("ab") as events:
        events.write(b"two\nhalf of a li")
    assert [piece.data for piece in send(there, here, everything=False)] == [b"two\n"]


def test_a_file_that_is_cut_off_on_the_way_does_not_appear(run, tmp_path):
    here = Mirror(tmp_path / "here")
    here.receive(next(Mirror(run.parent).changes(everything=True)))
    assert files(tmp_path / "here") == {}


def test_a_record_with_a_torn_line_goes_out_and_comes_back_whole(run, tmp_path):
    with (run / "events.jsonl").open("ab") as events:
        events.write(b"torn")
    home, away = Mirror(run.parent), Mirror(tmp_path / "away")
    send(home, away, everything=True)
    with (tmp_path / "away/run/events.jsonl").open("ab") as events:
        events.write(b"two\n")
    (tmp_path / "away/run/video.mp4").unlink()

    assert len(send(away, home, everything=True)) == 2
    assert files(run.parent) == files(tmp_path / "away")
    assert (run / "events.jsonl").read_bytes() == b"the first line\ntwo\n"


def test_nothing_is_written_outside_the_folder(tmp_path):
    with pytest.raises(OSError, match="outside"):
        Mirror(tmp_path / "here").receive(Piece("../beside", 0, b""))
