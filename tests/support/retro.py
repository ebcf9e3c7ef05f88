"""Cores and content for the tests of emulated games. All the content but efp is made here."""

import os
import struct
import subprocess
from pathlib import Path

import pytest

from arena.games.retro.plugin import PLUGIN
from tests.support.programs import TOOLS, need
from tools.fields import parse

ROOTS = (TOOLS / "retro", Path("/"))  # as .ci/setup/retro.sh unpacks them, or as installed


def retro(**table):
    """The `Game` of this [game] table."""
    plain = {key: str(value) if isinstance(value, Path) else value for key, value in table.items()}
    return PLUGIN.game(parse(PLUGIN.settings, plain, "game"))


def _debian(pattern, package):
    found = (path for root in ROOTS for path in root.glob(pattern))
    return next(found, None) or pytest.skip(f"needs {package}")


def debian_core(name):
    return _debian(f"usr/lib/*/libretro/{name}_libretro.so", f"libretro-{name}")


def efp():
    """The [game] table of the profile that we ship."""
    content = _debian("usr/share/nes/efp.nes", "efp")
    return {"profile": "efp", "core": debian_core("nestopia"), "content": content}


def dosbox_core():
    """No package has it, so CI goes without."""
    path = os.environ.get("ARENA_DOSBOX_CORE")
    return Path(path) if path else pytest.skip("needs DOSBox Pure: set ARENA_DOSBOX_CORE")


def build_mock_core(folder):
    core = folder / "mock_libretro.so"
    source = Path(__file__).with_name("mock_core.c")
    subprocess.run([need("gcc"), "-shared", "-fPIC", "-O1", "-o", core, source], check=True)
    return core


def game_boy_rom(folder):
    """Each press of A counts up the first byte of RAM, which is also the palette."""
    code = bytes.fromhex(
        "F3 AF EA00C0 47"  # no interrupts; the count and b, the last reading, are 0
        "3E91 E040"  # the screen on
        "F044 FE90 20FA"  # frame: wait for line 144
        "3E10 E000 F000 F000 2F E601 4F"  # c = 1 if A is down
        "A8 A1 41"  # a = 1 if it has just gone down
        "2100C0 86 77 E047"  # add that to the count, and paint with it
        "F044 FE90 28FA"  # wait for the line to pass
        "18DC"  # to frame
    )
    rom = bytearray(32768)
    rom[0x100:0x108] = bytes.fromhex("00 C35001 CEED6666")  # mGBA looks for the last four
    rom[0x14D] = -25 & 0xFF  # the checksum of an empty header
    rom[0x150 : 0x150 + len(code)] = code
    (folder / "count.gb").write_bytes(rom)
    return folder / "count.gb"


def dos_program(folder):
    """A PLAY.BAT, whose program is never idle. Each key counts up a byte after a sign, paints
    the screen in that colour, and writes the byte to SAVE.DAT."""
    data = 0x180
    count, name = struct.pack("<H", data + 8).hex(), struct.pack("<H", data + 9).hex()
    code = bytes.fromhex(
        "C606 8001 41"  # complete the sign, so that no copy of the file in a buffer has it
        "B81300 CD10 B800A0 8EC0"  # 320 x 200; es is the screen
        f"A0{count} 0402 88C4 31FF B9007D F3AB"  # paint: fill it with the count plus 2
        "B401 CD16 74FA"  # spin until there is a key
        f"B400 CD16 FE06{count}"  # take it, and count
        f"B43C 31C9 BA{name} CD21 89C3"  # create the file
        f"B440 B90100 BA{count} CD21 B43E CD21"  # write and close
        "EBC9"  # to paint
    )
    folder.mkdir(exist_ok=True)
    (folder / "COUNT.COM").write_bytes(code.ljust(data - 0x100, b"\0") + b"?RENA-OK\0SAVE.DAT\0")
    (folder / "PLAY.BAT").write_bytes(b"@COUNT.COM\r\n")
    return folder / "PLAY.BAT"


def jin_yong_memory(*, before=1200, bag=(), carried=(), level=1, experience=0):
    """The bag and the first four characters, as the game lays them out."""
    slots = [*bag, *[(-1, 0)] * (200 - len(bag))]
    characters = bytearray(4 * 182)
    for index, name in enumerate(("小蝦米", "胡斐", "程靈素", "苗人鳳")):
        struct.pack_into("<h6x10s", characters, index * 182, index, name.encode("big5"))
        struct.pack_into("<hHhh", characters, index * 182 + 30, 20, 9000, 400, 400)
    struct.pack_into("<hHhh", characters, 30, level, experience, 37, 41)
    struct.pack_into("<h4xh", characters, 112, 50, 3)
    ids, counts = zip(*carried, *[(-1, 0)] * (4 - len(carried)), strict=True)
    struct.pack_into("<8h", characters, 166, *ids, *counts)
    return bytes(before - 800) + b"".join(struct.pack("<hh", *s) for s in slots) + characters
