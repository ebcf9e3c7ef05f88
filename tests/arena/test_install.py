import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.support.commands import CONFIG, invoke
from tests.support.programs import ROOT


def test_from_a_wheel_it_starts_and_plays_in_a_folder_that_has_its_own_tools(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    work = tmp_path / "my work"
    work.mkdir()
    for name in ("tools", "actors", "scorer", "trio"):
        (work / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    # -S leaves out the path files of site-packages, one of which leads to this clone.
    libraries = [path for path in sys.path if path.endswith("site-packages")]

    def arena(*words):
        done = subprocess.run(
            [sys.executable, "-S", "-m", "arena", *words],
            cwd=work,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *libraries])},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done

    arena("init")
    done = arena("episode", "config.toml", "--set", "game.seconds=20")
    assert (work / "examples/catch/pyproject.toml").is_file()
    assert "played by reference (a script): valid" in done.stdout
    (run,) = (work / "runs").iterdir()
    assert (run / "video.mp4").stat().st_size > 10_000
    assert '"commit": null' in (run / "run.json").read_text(encoding="utf-8")


def test_init_writes_what_is_missing_and_changes_nothing_else(tmp_path):
    folder = tmp_path / "my gämes"
    config, example = folder / "config.toml", folder / "examples/ollama.toml"
    assert invoke("init", folder).returncode == 0
    assert config.read_bytes() == CONFIG.read_bytes()
    config.write_bytes(b"mine")
    example.unlink()

    assert f"Kept  {config}" in invoke("init", folder).stdout
    assert config.read_bytes() == b"mine" and example.is_file()
    refused = invoke("init", config)
    assert refused.returncode == 2 and "Cannot write" in refused.stderr


def test_help_cuts_no_command_short_and_a_slip_gets_the_nearest():
    assert "..." not in invoke("--help").stdout.partition("Commands:")[2]
    assert "Did you mean 'episode'" in invoke("epsiode").stderr


def test_help_loads_none_of_the_machinery():
    code = "import sys; from arena.cli import program; program(['--help'], standalone_mode=False)"
    listed = subprocess.run(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert not {"trio", "numpy", "attrs", "httpx", "rich"} & set(listed.stdout.split())
