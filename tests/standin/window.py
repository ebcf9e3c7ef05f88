"""The stand-in as a process with a real window: `python -m tests.standin.window ROOT WIDTH`.

It takes its faults from ROOT/faults.json whenever that changes, and dies with ROOT/running.
"""

import contextlib
import ctypes
import json
import mmap
import os
import sys
import time
from pathlib import Path

import pygame

from arena.games.town.art.painter import Painter
from tests.standin import menus, modules
from tests.standin.game import Faults, StandIn
from tests.standin.installation import TITLE, Installation
from tools.inputs import Button, Key, Move

FRAME_SECONDS = 0.2  # few frames, so that two cores are enough for it and the harness together
STEP_SECONDS = 0.008
LONGEST_STEP_MS = 100  # like any game, it slows down when the machine cannot keep up
MAP_FIXED = 0x10
KEY_NAMES = {"left ctrl": "ctrl", "left alt": "alt", "left shift": "shift", "return": "enter"}


def load_module(path, size):
    """Its memory and its base, as Windows maps it, or Wine does."""
    if sys.platform == "win32":
        base = ctypes.WinDLL(str(path))._handle
    else:
        libc = ctypes.CDLL(None)
        libc.mmap.restype = ctypes.c_ssize_t
        rights = mmap.PROT_READ | mmap.PROT_WRITE
        base = libc.mmap(None, size, rights, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, None)
        ctypes.memmove(base, path.read_bytes(), path.stat().st_size)
        with path.open("rb") as file:
            flags = mmap.MAP_PRIVATE | MAP_FIXED
            libc.mmap(
                ctypes.c_void_p(base), modules.PAGE, mmap.PROT_READ, flags, file.fileno(), None
            )
    return memoryview((ctypes.c_char * size).from_address(base)).cast("B"), base


def inputs(width):
    for event in pygame.event.get():
        if event.type == pygame.MOUSEMOTION:
            yield Move(*(at * 1920 // width for at in event.pos))
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            yield Button(event.button, event.type == pygame.MOUSEBUTTONDOWN)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            name = pygame.key.name(event.key)
            yield Key(KEY_NAMES.get(name, name), event.type == pygame.KEYDOWN)
        elif event.type == pygame.QUIT:
            sys.exit()


class Program:
    def __init__(self, root, width):
        there = Installation(root)
        self.root, self.width, self.painter, self._orders = root, width, Painter(), None
        engine, _ = load_module(there.engine, modules.ENGINE_SIZE)
        self.game = StandIn(there.saves, *load_module(there.mono, modules.MONO_SIZE), engine)
        self.game.on_load = (
            self.draw
        )  # the first picture of a map is slow, so it is part of loading
        os.environ.update(SDL_VIDEO_WINDOW_POS="0,0", SDL_MOUSE_FOCUS_CLICKTHROUGH="1")
        pygame.display.init()
        pygame.display.set_caption(TITLE)
        self.surface = pygame.display.set_mode((width, width * 9 // 16), pygame.NOFRAME)

    def draw(self):
        if self.game.screen == "play":
            pixels = self.painter.paint(self.game.town.scene(), self.width)
        else:
            pixels = menus.picture(self.game.screen, self.width)
        self.surface.get_buffer().write(pixels.tobytes())
        pygame.display.flip()

    def take_orders(self):
        with contextlib.suppress(OSError, ValueError):
            if (orders := (self.root / "faults.json").read_bytes()) != self._orders:
                self.game.faults, self._orders = Faults(**json.loads(orders)), orders
        if self.game.faults.dead or not (self.root / "running").exists():
            os._exit(1)

    def run(self):
        last, next_frame = time.perf_counter(), 0
        while True:
            ms = int((time.perf_counter() - last) * 1000)
            last += ms / 1000
            self.game.advance(min(ms, LONGEST_STEP_MS))
            for event in inputs(self.width):
                self.game.send(event)
            if last >= next_frame:
                next_frame = last + FRAME_SECONDS
                self.take_orders()
                self.draw()
            else:
                time.sleep(STEP_SECONDS)


if __name__ == "__main__":
    Program(Path(sys.argv[1]), int(sys.argv[2])).run()
