"""The stand-in itself: logos, menus and Town, with its state in memory and its faults to order."""

import functools
import json

import attrs

from arena.games.town import maps
from arena.games.town.interface import Town
from tests.standin.managed import Objects
from tests.standin.menus import LONGEST_NAME, TextBox, near
from tests.standin.native import Tables
from tests.standin.runtime import Runtime
from tools.inputs import LEFT, Button, Key, Move

FIRST_TICK = 343
LOAD_MS = 400
# The user's keys, and the preset's that Town knows them by. `installation` writes the same.
REBOUND = {"k": "p", "end": "z", "p": None, "z": None}


@attrs.define
class Faults:
    lost_pauses: int = 0  # so many presses of the pause key do nothing
    late_pauses: int = 0  # and so many land after `lateness_ms`
    lateness_ms: int = 3500
    deaf_to: tuple = ()  # keys that do nothing in a map
    deaf_name_field: bool = False  # the save dialog takes no keys
    stalled: bool = False  # the game runs, but publishes nothing
    multiplayer: bool = False
    network_mode: int = 0
    dead: bool = False


@functools.cache
def _land(name):
    return maps.generate(name, 0)


class StandIn:
    def __init__(self, saves, mono_memory, mono_base, engine_memory):
        self.saves, self.faults = saves, Faults()
        self.objects, self.tables = Objects(Runtime(mono_memory, mono_base)), Tables(engine_memory)
        self.screen, self.town, self.ms = "logos", None, 0
        self.pointer, self.held = (0, 0), set()
        self.on_load = lambda: None
        self._logos, self._box, self._chosen, self._later = 2, TextBox(), None, []
        self._land_version = None

    @property
    def tick(self):
        return FIRST_TICK + self.town.reading().tick

    @property
    def speed(self):
        return self.town._screen.speed

    def reading(self):
        """What a reader ought to find."""
        return attrs.evolve(self.town.reading(), tick=self.tick)

    def advance(self, ms):
        end = self.ms + ms
        while self.ms < end:
            step = min([end, *(due for due, _ in self._later)]) - self.ms
            self.ms += step
            if self.screen == "play":
                self.town.advance(step, 2**62)
            due = [job for job in self._later if job[0] <= self.ms]
            self._later = [job for job in self._later if job[0] > self.ms]
            for _, happen in due:
                happen()
        self.publish()

    def publish(self, **overrides):
        self.objects.set("Director", multiplayerGame=self.faults.multiplayer)
        self.tables.set_network_mode(self.faults.network_mode)
        if self.town is None:
            return
        self.objects.set("Director", paused=self.screen != "play", engineFrameTime=1 / self.speed)
        reading, economy = self.reading(), self.town._economy
        self.tables.set_tick(reading.tick)
        if self._land_version != economy.land_version:
            self._land_version = economy.land_version
            self.tables.set_tiles(economy.tiles)
        self.tables.set_structures(reading.structures)
        if self.screen == "play" and not self.faults.stalled:
            paused, owed = self.town.paused, economy.owed()
            self.objects.publish(reading, tick=reading.tick, paused=paused, owed=owed, **overrides)

    def send(self, event):
        match event:
            case Move(x, y):
                self.pointer = x, y
            case Key(name, down) | Button(name, down):
                (self.held.add if down else self.held.discard)(name)
        if self.screen == "play":
            self._play(event)
        elif event == Button(LEFT, True):
            self._click()
        elif isinstance(event, Key) and event.down:
            self._type(event.name)

    def load(self, path):
        saved = json.loads(path.read_text(encoding="utf-8"))
        land = _land(saved["map"])
        facts = attrs.evolve(land.facts, **saved.get("facts", {}))
        self.town = Town(attrs.evolve(land, facts=facts))
        self.town._screen.speed = saved.get("speed", 40)
        self._chosen, self._land_version, self.screen = path, None, "play"
        self.on_load()
        self.tables.load_map(self.town.survey())
        self.objects.load_map(facts.title)
        self.publish()

    def _play(self, event):
        if event == Key("escape", True) or (
            event == Button(LEFT, True) and near(self.pointer, 1537, 915)
        ):
            self.screen = "options"
        elif not isinstance(event, Key):
            self.town.send(event)
        elif event.name in self.faults.deaf_to:
            pass
        elif (name := REBOUND.get(event.name, event.name)) == "p":
            if event.down:
                self._pause_key()
        elif name:
            self.town.send(Key(name, event.down))

    def _pause_key(self):
        def toggle():
            self.town.send(Key("p", True))
            self.town.send(Key("p", False))

        if self.faults.lost_pauses:
            self.faults.lost_pauses -= 1
        elif self.faults.late_pauses:
            self.faults.late_pauses -= 1
            self._later.append((self.ms + self.faults.lateness_ms, toggle))
        else:
            toggle()

    def _click(self):
        at = functools.partial(near, self.pointer)
        match self.screen:
            case "logos":
                self._logos -= 1
                self.screen = "logos" if self._logos else "main"
            case "main" if at(670, 1018):
                self.screen, self._box, self._chosen = "load", TextBox(), None
            case "load" if at(1178, 976):
                self._box.click()
            case "load" if at(900, 261):
                wanted = self._box.text.lower()
                found = (path for path in self.saves.glob("*.sav") if wanted in path.stem.lower())
                self._chosen = min(found, default=None)
            case "load" if at(408, 877) and self._chosen:
                self.screen = "loading"
                self._later.append((self.ms + LOAD_MS, lambda: self.load(self._chosen)))
            case "options" if at(958, 298):
                self.screen, self._box = "save", TextBox(self._chosen.stem, LONGEST_NAME)
            case "save" if at(600, 496) and not self.faults.deaf_name_field:
                self._box.click()
            case "save" if at(474, 742):
                self._save()

    def _type(self, key):
        if self.screen in ("options", "save") and key == "escape":
            self.screen = "play"
        elif self.screen in ("load", "save") and self._box.caret is not None:
            self._box.press(key)
        elif self.screen == "load" and key == "backspace":
            self.screen = "main"

    def _save(self):
        """The file holds the stand-in's own figures, for a test to hold the reader's against."""
        reading = self.town.reading()
        figures = {
            name: getattr(reading, name) for name in ("net_worth", "population", "popularity")
        }
        figures |= {"buildings": len(reading.structures), "paused": self.town.paused}
        figures["zoom"] = reading.camera.zoom
        path = self.saves / f"{self._box.text}.sav"
        path.write_text(json.dumps(figures), encoding="utf-8")
        self.screen = "play"
