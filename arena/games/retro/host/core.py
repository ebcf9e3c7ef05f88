"""A core with its content loaded. There can be one in a process, used by one thread."""

import ctypes
import os
import struct

import numpy as np

from arena.games.retro.host import libretro
from arena.games.retro.host.environment import Environment, text
from arena.games.retro.host.messages import Boot, Refused
from arena.games.retro.host.pixels import MOST_BYTES, Raw, colour_bits
from scorer.milestones import Regions

SAMPLE_BYTES = 4  # left and right


class Core:
    def __init__(self, boot: Boot) -> None:
        try:
            self._library = libretro.bind(boot.core)
        except (OSError, AttributeError) as error:
            raise Refused(f"It is not a libretro core for this machine ({error}).") from error
        if self._library.retro_api_version() != libretro.API_VERSION:
            raise Refused("It is written for another version of libretro.")
        self.environment = Environment(boot.options, boot.system, boot.saves)
        self.picture: Raw = np.zeros((1, 1), np.uint16)
        self.sound = bytearray()
        self._held: set[int] = set()
        self._keyboard = False
        self._connect()
        self._library.retro_init()

        info = libretro.SystemInfo()
        self._library.retro_get_system_info(info)
        self.name = text(info.name)
        self.build = f"{self.name} {text(info.version)}"
        if boot.saved_by not in (None, self.build):
            raise Refused(f"The state suits only {boot.saved_by}, and this is {self.build}.")
        self._load(boot, info)
        self._library.retro_get_system_av_info(self.environment.av)

        usual = "joypad" if self.environment.on_key is None else "keyboard"
        self.input = boot.input or usual
        self._keyboard = self.input == "keyboard"
        self._device = libretro.DEVICE_KEYBOARD if self._keyboard else libretro.DEVICE_JOYPAD
        self._library.retro_set_controller_port_device(0, self._device)

    def _connect(self) -> None:
        # Kept, or they would be collected while the core still calls them.
        self._callbacks = {
            "environment": libretro.Environment(self.environment),
            "video_refresh": libretro.VideoRefresh(self._take_picture),
            "audio_sample": libretro.AudioSample(self._take_sample),
            "audio_sample_batch": libretro.AudioBatch(self._take_samples),
            "input_poll": libretro.InputPoll(lambda: None),
            "input_state": libretro.InputState(self._input_state),
        }
        for name, callback in self._callbacks.items():
            getattr(self._library, f"retro_set_{name}")(callback)

    def _load(self, boot: Boot, info: libretro.SystemInfo) -> None:
        suffixes = [f".{suffix}" for suffix in text(info.extensions).lower().split("|") if suffix]
        # Some cores run whatever bytes they are given, and show a blank screen for ever.
        if suffixes and boot.content.suffix.lower() not in suffixes:
            raise Refused(f"{self.name} takes only these kinds of file: {' '.join(suffixes)}")
        data = None if info.needs_path else boot.content.read_bytes()
        self._game = libretro.GameInfo(os.fsencode(boot.content), data, len(data or b""), None)
        if not self._library.retro_load_game(self._game):
            raise self._refusal("does not take this content")

    def _refusal(self, what: str) -> Refused:
        return Refused(f"{self.name} {what}. {self.environment.message}".strip())

    def run(self) -> None:
        """One frame."""
        self._library.retro_run()
        a_second = int(self.environment.sample_rate) * SAMPLE_BYTES
        del self.sound[: max(0, len(self.sound) - a_second)]

    def set_key(self, code: int, down: bool) -> None:
        if down == (code in self._held):
            return
        self._held ^= {code}
        # DOSBox Pure wants both the event and the state, or it lets go of the key at once.
        if self._keyboard and self.environment.on_key:
            self.environment.on_key(down, code, code if 32 <= code < 127 else 0, 0)

    def release_keys(self) -> bool:
        """True if any was down."""
        held = sorted(self._held)
        for code in held:
            self.set_key(code, False)
        return bool(held)

    def save(self) -> bytes:
        size = self._library.retro_serialize_size()  # it varies
        state = ctypes.create_string_buffer(size)
        if not size or not self._library.retro_serialize(state, size):
            raise self._refusal("cannot save the game as it stands")
        return state.raw

    def load(self, state: bytes) -> None:
        if not self._library.retro_unserialize(state, len(state)):
            raise self._refusal("does not take this state")

    def memory(self) -> Regions:
        """The guest's RAM, live: the main block if the core names one, or else its map."""
        address = self._library.retro_get_memory_data(libretro.SYSTEM_RAM)
        size = self._library.retro_get_memory_size(libretro.SYSTEM_RAM)
        return {0: libretro.view(address, size)} if address and size else self.environment.regions

    def _take_picture(self, address: int | None, width: int, height: int, pitch: int) -> None:
        if not address or not 0 < width * height * 4 <= MOST_BYTES:
            return  # the last picture again
        kind = self.environment.format
        step = kind.dtype.itemsize
        memory = libretro.view(address, pitch * (height - 1) + width * step)
        drawn: Raw = np.ndarray((height, width), kind.dtype, memory, strides=(pitch, step))
        if (drawn.shape, drawn.dtype) != (self.picture.shape, self.picture.dtype):
            self.picture = drawn.copy()
        np.bitwise_and(drawn, colour_bits(kind), out=self.picture)

    def _take_sample(self, left: int, right: int) -> None:
        self.sound += struct.pack("<hh", left, right)

    def _take_samples(self, address: int | None, count: int) -> int:
        if address:
            self.sound += ctypes.string_at(address, count * SAMPLE_BYTES)
        return count

    def _input_state(self, port: int, device: int, index: int, code: int) -> int:
        if not self._held or port or device != self._device:
            return 0
        if code == libretro.ALL_BUTTONS and not self._keyboard:
            return sum(1 << button for button in self._held)
        return code in self._held
