"""The stand-in's files, where Steam and the game would have them."""

import hashlib
import json
from pathlib import Path

import attrs

from arena.games.crusader.build import BUILDS
from tests.standin import modules

TITLE = "Stronghold Crusader Definitive Edition"
SAVES = {
    "Oasis by the Sea benchmark start": "oasis",
    "Large Barren Desert benchmark start": "desert",
    "The Sinkhole start": "sinkhole",
}
SETTINGS = (
    "\ufeffScrollSpeed:5\r\n||KEYS||\r\nPause:K:\r\nZoomOut:End:\r\n"
    "IncreaseEngineSpeed:KeypadPlus:Equals:\r\nSetBookmark9:Alpha9,ctrl,alt:\r\n||KEYS||\r\n"
)


@attrs.frozen
class Installation:
    root: Path

    @property
    def program(self):
        return self.root / "Spiele für Zoë" / f"{TITLE}.exe"

    @property
    def mono(self):
        return self.program.parent / "MonoBleedingEdge/EmbedRuntime/mono-2.0-bdwgc.dll"

    @property
    def engine(self):
        return self.program.parent / f"{TITLE}_Data/Plugins/x86_64/CrusaderDE.dll"

    @property
    def scripts(self):
        return self.program.parent / f"{TITLE}_Data/Managed/Assembly-CSharp.dll"

    @property
    def compatdata(self):
        return self.root / "compatdata"

    @property
    def profile(self):
        return self.compatdata / "pfx/drive_c/users/steamuser"

    @property
    def user_data(self):
        return self.profile / "AppData/LocalLow/Firefly Studios" / TITLE

    @property
    def saves(self):
        return self.user_data / "Saves"

    @property
    def build_file(self):
        return self.root / "stand-in.toml"

    def add_save(self, name, map_name, **particulars):
        text = json.dumps({"map": map_name, **particulars})
        (self.saves / f"{name}.sav").write_text(text, encoding="utf-8")

    def saved(self):
        """The content of every file among the saves, by its name."""
        return {path.name: path.read_bytes() for path in self.saves.iterdir()}


def install(root, program=b"MZ"):
    """`build_file` is the shipped one, with the stand-in's hashes in place of the retail game's."""
    there = Installation(root)
    files = {
        there.program: ("8acea6d1", program),
        there.mono: ("6ef9f938", modules.mono_file()),
        there.engine: ("fbcb9319", modules.engine_file()),
        there.scripts: ("bc8b6a39", b"MZ scripts"),
    }
    build = (BUILDS / "24816905.toml").read_text(encoding="utf-8")
    for path, (retail, content) in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        at = build.index(retail)
        build = build[:at] + hashlib.sha256(content).hexdigest() + build[at + 64 :]
    there.build_file.write_text(build, encoding="utf-8")
    there.saves.mkdir(parents=True)
    (there.user_data / "settings.cfg").write_bytes(SETTINGS.encode())
    for name, map_name in SAVES.items():
        there.add_save(name, map_name)
    return there
