"""Screens for the stand-in, and a `steam` that starts it: on Xorg, on Xwayland and under Wine."""

import contextlib
import getpass
import importlib.metadata
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import attrs
import pytest

from tests.standin.installation import TITLE, Installation, install
from tests.support.programs import ROOT, TOOLS, need

WINE = TOOLS / "wine"
# Wine 8 lacks one socket query that trio makes of Windows.
WINE_SHIM = """\
import sys
if "arena" in sys.orig_argv:
    from trio._core import _io_windows as io
    base_socket = io._get_underlying_socket
    io._get_underlying_socket = lambda sock, *, which=None: base_socket(sock)
"""


@attrs.frozen
class Machine:
    installed: Installation
    python: list
    environment: dict

    def start(self, *arguments):
        return self.run_python("-m", "arena", *arguments)

    def run_python(self, *arguments):
        return subprocess.Popen(
            [*self.python, *map(str, arguments)],
            env=self.environment,
            cwd=self.installed.root,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def config(self, game=""):
        text = f'[game]\nkind = "crusader"\nbuild_file = "stand-in.toml"\n{game}\n'
        text += '[model]\nid = "reference"\n'
        (self.installed.root / "config.toml").write_text(text, encoding="utf-8")
        return "config.toml"


def eventually(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.1)
    return result


@contextlib.contextmanager
def server(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def xvfb(width):
    screen = ["-screen", "0", f"{width}x{width * 9 // 16}x24"]
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen]
    with server(command, stdout=subprocess.PIPE, text=True) as process:
        yield f":{process.stdout.readline().strip()}"


@contextlib.contextmanager
def xorg(width=1920):
    """With a window manager, which is what keeps track of the active window."""
    with xvfb(width) as display, server([need("openbox")], env=_environment(DISPLAY=display)):
        yield display


@contextlib.contextmanager
def xwayland(width=1920):
    """Rootless, under a headless compositor."""
    need("Xwayland")
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "config").write_text(
            f"xwayland force\noutput * mode {width}x{width * 9 // 16}\ndefault_border none\n"
            f"default_floating_border none\n"
            f"exec {need('xhost')} +si:localuser:{getpass.getuser()}"
            f" && printenv DISPLAY > {home}/display\n",
            encoding="utf-8",
        )
        user = {}
        if os.geteuid() == 0:  # sway will not run as root
            user = {"user": "nobody", "group": "nogroup"}
            os.chown(home, 65534, 65534)
        backend = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
        environment = {"PATH": os.defpath, "XDG_RUNTIME_DIR": name, "HOME": name, **backend}
        with server([need("sway"), "-c", home / "config"], env=environment, cwd=home, **user):
            shown = home / "display"
            yield eventually(lambda: shown.exists() and shown.read_text(encoding="utf-8").strip())


def _environment(**added):
    """Without the user's own desktop session, which a test has no business in."""
    session = ("DBUS_SESSION_BUS_ADDRESS", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if name not in session} | added


@contextlib.contextmanager
def _kept_running(root):
    (root / "running").touch()
    try:
        yield
    finally:
        (root / "running").unlink()


@contextlib.contextmanager
def proton(root, display, width=1920):
    there, steam = install(root), root / "bin/steam"
    variables = {
        "STEAM_COMPAT_DATA_PATH": str(there.compatdata),
        "SDL_VIDEO_X11_WMCLASS": "steam_app_3024040",
        "SDL_VIDEODRIVER": "x11",
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
        "PYTHONHOME": sys.base_prefix,
        "PYTHONPATH": os.pathsep.join([str(ROOT), *filter(None, sys.path)]),
    }
    exports = shlex.join(f"{name}={value}" for name, value in variables.items())
    game = [f"S:\\common\\{TITLE}.exe", sys.executable, "-m", "tests.standin.window", root, width]
    steam.parent.mkdir()
    steam.write_text(
        f'#!/bin/bash\n[ "$1" = steam://rungameid/3024040 ] || exit 1\nexport {exports}\n'
        f"exec -a {shlex.join(map(str, game))} 2>{shlex.quote(str(root / 'game.log'))}\n",
        encoding="utf-8",
    )
    steam.chmod(0o755)
    environment = _environment(
        DISPLAY=display,
        PATH=f"{steam.parent}:{os.environ['PATH']}",
        PYTHONPATH=str(ROOT),
        ARENA_CACHE_DIR=str(root / "cache"),
    )
    # Arena looks through all processes. It must see neither another test's game nor a real one.
    apart = [need("unshare"), "--pid", "--kill-child", "--mount-proc"]
    apart += ["--map-current-user"] if os.geteuid() else []
    with _kept_running(root):
        yield Machine(there, [*apart, sys.executable], environment)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@contextlib.contextmanager
def windows(root, display, width=1920):
    """The game's program is a copy of Windows Python, and Steam is an entry in the registry."""
    wine, python = need("wine"), WINE / "python/python.exe"
    if not python.exists():
        pytest.skip("needs Windows Python: run .ci/setup/wine.sh")
    there, site = install(root, python.read_bytes()), root / "site"
    _declare_arena(site)
    shutil.copy(python.with_name("ucrtbase.dll"), there.program.parent)  # numpy aborts on Wine's
    # A prefix of its own has a Wine server of its own, so two tests never see each other's game.
    prefix = root / "prefix"
    prefix.mkdir()
    for part in (WINE / "prefix").iterdir():
        if part.is_dir():
            (prefix / part.name).symlink_to(part)
        else:
            (prefix / part.name).write_bytes(part.read_bytes())
    environment = _environment(
        DISPLAY=display,
        WINEPREFIX=str(prefix),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b",
        WINEPATH=";".join(map(windows_path, (python.parent, python.parent / "Library/bin"))),
        PYTHONHOME=windows_path(python.parent),
        PYTHONPATH=";".join(map(windows_path, (site, ROOT))),
        ARENA_CACHE_DIR=windows_path(root / "cache"),
        STAND_IN_PROFILE=windows_path(there.profile),
        LC_ALL="C.UTF-8",
        SDL_FRAMEBUFFER_ACCELERATION="0",
    )
    game = f'"{windows_path(there.program)}" -m tests.standin.window "{windows_path(root)}" {width}'
    key = r"HKCR\steam\shell\open\command"
    with _kept_running(root), server([need("wineserver"), "-f", "-p"], env=environment):
        try:
            register = [wine, "reg", "add", key, "/ve", "/d", game, "/f"]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            subprocess.run(register, env=environment, check=True, **quiet)
            yield Machine(there, [wine, str(python)], environment)
        finally:
            subprocess.run(["wineserver", "-k"], env=environment, check=False)


def _declare_arena(site):
    """What an install would add to the source tree: the metadata, with its entry points."""
    installed = importlib.metadata.distribution("arena-harness")
    metadata = site / f"arena_harness-{installed.version}.dist-info"
    metadata.mkdir(parents=True)
    for name in ("METADATA", "entry_points.txt"):
        (metadata / name).write_text(installed.read_text(name), encoding="utf-8")
    profile = 'import os\nos.environ["USERPROFILE"] = os.environ["STAND_IN_PROFILE"]\n'
    (site / "sitecustomize.py").write_text(profile + WINE_SHIM, encoding="utf-8")
