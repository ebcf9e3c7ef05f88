"""Build files as users save them."""

import re
import tomllib

import attrs
import pytest

from actors.endings import BadInput
from arena.games.crusader import attach, build

SHIPPED = build.known_files()[0]
TEXT = SHIPPED.read_text(encoding="utf-8")
FORMS = {
    "notepad": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "capital hashes": re.sub(r"[0-9a-f]{64}", lambda found: found[0].upper(), TEXT),
    "decimal": re.sub(r"0x\w+", lambda found: str(int(found[0], 16)), TEXT),
    "tight": TEXT.replace(" = ", "=").replace('"', "'"),
    "indented capitals": re.sub(r"(?m)^\w+", lambda found: f"\t{found[0].upper()}", TEXT),
}


def saved(folder, content):
    (folder / "mine.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / "mine.toml"


@pytest.mark.parametrize("form", FORMS)
def test_any_form_is_the_same_build_and_makes_the_same_draft(tmp_path, form):
    shipped, own = build.load(SHIPPED), saved(tmp_path, FORMS[form].replace("24816905", "mine"))
    found = attach.known_build(attach.Installed(None, None, shipped.hashes), own)
    assert attrs.evolve(found, hashes=shipped.hashes) == attrs.evolve(shipped, name="mine")
    hashes = build.Hashes(*(digit * 64 for digit in "1234"))
    drafted = build.load(saved(tmp_path, build.draft(own, hashes, 0x1234)))
    engine = attrs.evolve(shipped.engine, rows=0x1234)
    assert drafted == attrs.evolve(shipped, name="draft", hashes=hashes, engine=engine)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (TEXT.encode("utf-16"), "Save it as UTF-8"),
        (TEXT.replace("tick = ", "tick =\xa0"), "tick =<U.00A0>0x3665F58"),
        (TEXT.replace(tomllib.loads(TEXT)["hashes"]["mono"], "6ef9f938"), "hashes.mono must match"),
        (TEXT.replace("size = 0x32C", "size = 0x20"), "outside a record"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("", "name is required"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, content, problem):
    with pytest.raises(BadInput, match=problem):
        build.load(saved(tmp_path, content))


def test_a_copy_left_among_our_builds_is_not_one_of_them(tmp_path, monkeypatch):
    for name in ("9", "10", "10 - Copy"):
        (tmp_path / f"{name}.toml").touch()
    monkeypatch.setattr(build, "BUILDS", tmp_path)
    assert [path.stem for path in build.known_files()] == ["10", "9"]
