"""The stand-in inside a test: a system, a process and a window that follow trio's clock."""

import mmap

import trio

from arena.games.crusader.build import load
from arena.games.crusader.memory.reader import Reader
from arena.games.crusader.memory.space import Space, Unreadable
from arena.games.crusader.plugin import crusader_game
from arena.games.crusader.settings import CrusaderSettings
from arena.games.crusader.system import Module
from tests.standin import menus, modules
from tests.standin.game import StandIn
from tools.inputs import Button, Key, Move, Wheel

MONO_BASE, ENGINE_BASE = 0x7FF8_1000_0000, 0x7FF8_2000_0000


def mapped(content, size):
    memory = mmap.mmap(-1, size)
    memory[: len(content)] = content
    return memory


class Desktop:
    """Is the `System`, and the game's `Process` and `Window` too."""

    def __init__(self, installed, width=1920):
        self.installed, self.width, self.height = installed, width, width * 9 // 16
        self.game, self.launches = None, 0
        self.focused, self.gives_focus, self.covered = True, True, False
        self.leak_mib_a_minute = 0
        self.on_launch = self.before_read = lambda: None
        self.inputs = []  # all that the window was sent
        self.trespasses = []  # what was pressed or captured while another window was in the way

    def launch(self):
        self.launches += 1
        mono = mapped(modules.mono_file(), modules.MONO_SIZE)
        engine = mapped(modules.engine_file(), modules.ENGINE_SIZE)
        self.memory = {MONO_BASE: mono, ENGINE_BASE: engine}
        self.game = StandIn(self.installed.saves, mono, MONO_BASE, engine)
        self.identity = (4000 + self.launches, 1.5)
        self._began = trio.current_time()
        self.on_launch()

    def start_map(self, save="Oasis by the Sea benchmark start"):
        """As a user would have it: open, in a map."""
        self.launch()
        self.game.load(self.installed.saves / f"{save}.sav")

    def catch_up(self):
        due = round((trio.current_time() - self._began) * 1000) - self.game.ms
        if due > 0 and self.alive():
            self.game.advance(due)
        return self.game

    def processes(self):
        return [self] if self.alive() else []

    def window(self, process):
        return self

    def alive(self):
        return self.game is not None and not self.game.faults.dead

    def module(self, name):
        if name == self.installed.mono.name:
            return Module(MONO_BASE, self.installed.mono)
        return Module(ENGINE_BASE, self.installed.engine)

    def read(self, address, size):
        self.catch_up()
        self.before_read()
        for base, memory in self.memory.items():
            if self.alive() and base <= address <= base + len(memory) - size:
                return memory[address - base : address - base + size]
        raise Unreadable(f"nothing is mapped at {address:#x}")

    def user_data(self):
        return self.installed.user_data

    def memory_used(self):
        return (3200 + self.leak_mib_a_minute * self.game.ms // 60_000) << 20

    def end(self, *, force):
        self.catch_up().faults.dead = True

    def close(self):
        pass

    def size(self):
        return self.width, self.height

    def obstacle(self):
        if not self.alive():
            raise OSError("the game's window is gone")
        if not self.focused:
            return "another window has the focus"
        return "a window of Mail covers the game" if self.covered else None

    def bring_to_front(self):
        self.focused = self.focused or self.gives_focus

    def grab(self):
        if self.obstacle():
            self.trespasses.append("a frame")
        return menus.picture(self.catch_up().screen, self.width)

    def move(self, x, y):
        self._send(Move(x * 1920 // self.width, y * 1080 // self.height))

    def button(self, button, down):
        self._send(Button(button, down))

    def wheel(self, notches):
        self._send(Wheel(notches))

    def key(self, name, down):
        self._send(Key(name, down))

    def _send(self, event):
        if self.obstacle() and getattr(event, "down", True):
            self.trespasses.append(event)
        self.inputs.append(event)
        self.catch_up().send(event)


def settings_for(desktop, **settings):
    return CrusaderSettings(**{"build_file": desktop.installed.build_file} | settings)


def game_on(desktop, **settings):
    return crusader_game(settings_for(desktop, **settings), lambda: desktop)


def reader_of(desktop):
    build = load(desktop.installed.build_file)
    reader = Reader(Space(desktop.read), build, MONO_BASE, ENGINE_BASE)
    reader.managed.bind()
    return reader
