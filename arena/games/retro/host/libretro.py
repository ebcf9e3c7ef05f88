"""The part of libretro's C interface that we use."""

import ctypes
import enum
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_float,
    c_int16,
    c_size_t,
    c_uint,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

API_VERSION = 1
DEVICE_JOYPAD, DEVICE_KEYBOARD = 1, 3
ALL_BUTTONS = 256  # asks for the whole joypad as a bit mask
SYSTEM_RAM = 2
READ_ONLY = 1  # a flag of a memory descriptor
COMMAND_MASK = 0xFFFF  # the bits above mark a command as experimental


class Command(enum.IntEnum):
    """What a core may ask of its host."""

    GET_CAN_DUPE = 3
    SET_MESSAGE = 6
    SHUTDOWN = 7
    GET_SYSTEM_DIRECTORY = 9
    SET_PIXEL_FORMAT = 10
    SET_KEYBOARD_CALLBACK = 12
    GET_VARIABLE = 15
    SET_VARIABLES = 16
    GET_SAVE_DIRECTORY = 31
    SET_SYSTEM_AV_INFO = 32
    SET_MEMORY_MAPS = 36
    GET_INPUT_BITMASKS = 51


class SystemInfo(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("version", c_char_p),
        ("extensions", c_char_p),
        ("needs_path", c_bool),
        ("blocks_extract", c_bool),
    )


class GameInfo(Structure):
    _fields_ = (("path", c_char_p), ("data", c_char_p), ("size", c_size_t), ("meta", c_char_p))


class AvInfo(Structure):
    _fields_ = (
        ("width", c_uint),
        ("height", c_uint),
        ("max_width", c_uint),
        ("max_height", c_uint),
        ("aspect", c_float),
        ("fps", c_double),
        ("sample_rate", c_double),
    )


class Variable(Structure):
    _fields_ = (("key", c_char_p), ("value", c_char_p))


class MemoryDescriptor(Structure):
    _fields_ = (
        ("flags", c_uint64),
        ("pointer", c_void_p),
        ("offset", c_size_t),
        ("start", c_size_t),
        ("select", c_size_t),
        ("disconnect", c_size_t),
        ("length", c_size_t),
        ("space", c_char_p),
    )


class MemoryMap(Structure):
    _fields_ = (("descriptors", POINTER(MemoryDescriptor)), ("count", c_uint))


Environment = CFUNCTYPE(c_bool, c_uint, c_void_p)
VideoRefresh = CFUNCTYPE(None, c_void_p, c_uint, c_uint, c_size_t)
AudioSample = CFUNCTYPE(None, c_int16, c_int16)
AudioBatch = CFUNCTYPE(c_size_t, c_void_p, c_size_t)
InputPoll = CFUNCTYPE(None)
InputState = CFUNCTYPE(c_int16, c_uint, c_uint, c_uint, c_uint)
KeyboardEvent = CFUNCTYPE(None, c_bool, c_uint, c_uint32, c_uint16)

# Each function's result, then its arguments.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "api_version": (c_uint,),
    "set_environment": (None, Environment),
    "set_video_refresh": (None, VideoRefresh),
    "set_audio_sample": (None, AudioSample),
    "set_audio_sample_batch": (None, AudioBatch),
    "set_input_poll": (None, InputPoll),
    "set_input_state": (None, InputState),
    "init": (None,),
    "get_system_info": (None, POINTER(SystemInfo)),
    "get_system_av_info": (None, POINTER(AvInfo)),
    "load_game": (c_bool, POINTER(GameInfo)),
    "set_controller_port_device": (None, c_uint, c_uint),
    "run": (None,),
    "serialize_size": (c_size_t,),
    "serialize": (c_bool, c_char_p, c_size_t),
    "unserialize": (c_bool, c_char_p, c_size_t),
    "get_memory_data": (c_void_p, c_uint),
    "get_memory_size": (c_size_t, c_uint),
}


def bind(path: Path) -> ctypes.CDLL:
    """Raises OSError if it is no library for this machine, AttributeError if it is no core."""
    library = ctypes.CDLL(str(path))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, f"retro_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def view(address: int, size: int) -> memoryview:
    """The core's own memory, not a copy of it."""
    return memoryview((ctypes.c_ubyte * size).from_address(address)).cast("B")
