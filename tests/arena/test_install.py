import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.support.commands import CONFIG
from tests.support.programs import ROOT


def test_from_a_wheel_it_runs_in_a_folder_that_has_its_own_tools(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    work = tmp_path / "my work"
    work.mkdir()
    for name in ("tools", "actors", "scorer", "trio"):
        (work / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    # -S leaves out the path files of site-packages, one of which leads to this clone.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    done = subprocess.run(
        [sys.executable, "-S", "-m", "arena", "episode", CONFIG, "--set", "game.seconds=20"],
        cwd=work,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *libraries])},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert "played by reference (a script): valid" in done.stdout
    (run,) = (work / "runs").iterdir()
    assert (run / "video.mp4").stat().st_size > 10_000
    assert '"commit": null' in (run / "run.json").read_text(encoding="utf-8")


def test_help_loads_none_of_the_machinery():
    code = "import sys; from arena.cli import program; program(['--help'], standalone_mode=False)"
    listed = subprocess.run(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert not {"trio", "numpy", "attrs", "httpx", "rich"} & set(listed.stdout.split())
