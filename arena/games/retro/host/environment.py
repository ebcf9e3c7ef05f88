"""The host's answers to what a core asks of it, and what the core has told it."""

import ctypes
import itertools
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from arena.games.retro.host import libretro
from arena.games.retro.host.libretro import Command
from arena.games.retro.host.pixels import Format
from scorer.milestones import Regions

USUAL_FPS, MOST_FPS = 60.0, 1000
MOST_SAMPLE_RATE = 10_000_000  # a Game Boy's own is over two million


class Environment:
    def __init__(self, options: Mapping[str, str], system: Path, saves: Path) -> None:
        self.format = Format.XRGB1555
        self.av = libretro.AvInfo()
        self.choices: dict[str, tuple[str, ...]] = {}  # each option's values, the default first
        self.regions: Regions = {}
        self.on_key: Callable[[bool, int, int, int], None] | None = None
        self.message = ""  # the last that the core wanted shown
        self.shut_down = False
        # The core keeps pointers into these, so none is ever replaced.
        self._options = {name.encode(): value.encode() for name, value in options.items()}
        self._system, self._saves = os.fsencode(system), os.fsencode(saves)
        self._answers: dict[int, Callable[[int], bool]] = {
            Command.GET_CAN_DUPE: self._can_repeat_frames,
            Command.SET_MESSAGE: self._take_message,
            Command.SHUTDOWN: self._shut_down,
            Command.GET_SYSTEM_DIRECTORY: lambda data: _point(data, self._system),
            Command.GET_SAVE_DIRECTORY: lambda data: _point(data, self._saves),
            Command.SET_PIXEL_FORMAT: self._take_format,
            Command.SET_KEYBOARD_CALLBACK: self._take_keyboard,
            Command.GET_VARIABLE: self._give_option,
            Command.SET_VARIABLES: self._take_choices,
            Command.SET_SYSTEM_AV_INFO: self._take_av,
            Command.SET_MEMORY_MAPS: self._take_regions,
            Command.GET_INPUT_BITMASKS: lambda data: True,
        }

    @property
    def fps(self) -> float:
        """It changes with the video mode. A core that does not know may say 0, or anything."""
        return float(self.av.fps) if 1 <= self.av.fps <= MOST_FPS else USUAL_FPS

    @property
    def sample_rate(self) -> float:
        return float(self.av.sample_rate) if 0 <= self.av.sample_rate <= MOST_SAMPLE_RATE else 0

    def __call__(self, command: int, data: int | None) -> bool:
        command &= libretro.COMMAND_MASK
        if command not in self._answers:
            return False
        if not data and command not in (Command.SHUTDOWN, Command.GET_INPUT_BITMASKS):
            return False
        return self._answers[command](data or 0)

    def _can_repeat_frames(self, data: int) -> bool:
        ctypes.c_bool.from_address(data).value = True
        return True

    def _take_message(self, data: int) -> bool:
        self.message = text(ctypes.c_char_p.from_address(data).value)
        return True

    def _shut_down(self, data: int) -> bool:
        self.shut_down = True
        return True

    def _take_format(self, data: int) -> bool:
        asked = ctypes.c_int.from_address(data).value
        if known := asked in tuple(Format):
            self.format = Format(asked)
        return known

    def _take_keyboard(self, data: int) -> bool:
        address = ctypes.c_void_p.from_address(data).value
        self.on_key = libretro.KeyboardEvent(address) if address else None
        return True

    def _give_option(self, data: int) -> bool:
        variable = libretro.Variable.from_address(data)
        variable.value = value = self._options.get(variable.key)
        return value is not None

    def _take_choices(self, data: int) -> bool:
        variables = ctypes.cast(data, ctypes.POINTER(libretro.Variable))
        for index in itertools.count():
            name, offer = variables[index].key, variables[index].value
            if name is None:
                break
            values = (offer or b"").partition(b"; ")[2].split(b"|")  # "Title; default|other"
            self.choices[text(name)] = tuple(map(text, values))
            self._options.setdefault(name, values[0])
        return True

    def _take_av(self, data: int) -> bool:
        ctypes.memmove(ctypes.byref(self.av), data, ctypes.sizeof(self.av))
        return True

    def _take_regions(self, data: int) -> bool:
        memory = libretro.MemoryMap.from_address(data)
        self.regions = {
            part.start: libretro.view(part.pointer + part.offset, part.length)
            for part in memory.descriptors[: memory.count]
            if part.pointer and part.length and not part.flags & libretro.READ_ONLY
        }
        return True


def _point(data: int, at: bytes) -> bool:
    ctypes.c_char_p.from_address(data).value = at
    return True


def text(spoken: bytes | None) -> str:
    return (spoken or b"").decode(errors="replace").strip()
