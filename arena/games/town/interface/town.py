"""The whole game: the economy behind the interface, and the two clocks that move them."""

import hashlib
import json
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable

import attrs

from arena.games.town.economy import Economy, OnScreen, Start
from arena.games.town.interface import keyboard, mouse
from arena.games.town.interface.orders import Dismiss, NoticePointer, Order, Selection
from arena.games.town.interface.picking import Picked, Picker
from arena.games.town.interface.screen import Screen
from arena.games.town.interface.view import View, clamp
from arena.games.town.scene import Ghost, Scene
from scorer.reading import Reading, Structure
from tools.crusader.facts.catalogue import KEEP, Kind
from tools.crusader.facts.layout import HEIGHT, WIDTH
from tools.crusader.facts.tiles import Area, TileMap
from tools.inputs import LEFT, RIGHT, Button, Input, Key, Move

# The retail game's desert opens between tiles, so that a click that is not aimed lands one out.
OPENING_SCROLL = {"desert": (20, 10)}


@attrs.frozen
class Pending:
    due: int
    order: Order


def _due(pending: Pending) -> int:
    return pending.due


class Town:
    """A function of its start and its timed inputs. It begins running, at tick 0."""

    def __init__(self, start: Start) -> None:
        view = View(start.tiles.extent).centred_on(KEEP.middle(start.keep))
        self._economy = Economy(start)
        self._screen = Screen(view=view.scrolled(*OPENING_SCROLL.get(start.facts.name, (0, 0))))
        self._picker = Picker(self._economy)
        self._pending: list[Pending] = []  # soonest first
        self._selections_due = set[int]()  # so that a right click need not look at every order
        self._part_tick = 0  # in thousandths

    @property
    def paused(self) -> bool:
        return self._screen.paused

    def send(self, event: Input) -> None:
        if order := self._order_for(event):
            if isinstance(order, Dismiss):
                self._drop_selections()
            pending = Pending(self._screen.ms + order.delay_ms, order)
            insort(self._pending, pending, key=_due)
            if isinstance(order, Selection):
                self._selections_due.add(pending.due)
            self._land_what_is_due()

    def advance(self, ms: int, last_tick: int) -> int:
        """Let `ms` pass, or as much as brings a running game to `last_tick`. Returns how much."""
        screen = self._screen
        if not screen.paused:
            to_go = (last_tick - self._economy.tick) * 1000 - self._part_tick
            ms = min(ms, -(-to_go // screen.speed))
        began, end = screen.ms, screen.ms + ms
        while screen.ms < end:
            self._pass((min(end, self._pending[0].due) if self._pending else end) - screen.ms)
            self._land_what_is_due()
        return screen.ms - began

    def reading(self) -> Reading:
        return self._reading(self._picker.under_pointer(self._screen))

    def survey(self, area: Area | None = None) -> TileMap:
        """A copy of these tiles, or of the whole map."""
        tiles = self._economy.tiles
        return tiles.crop(area or tiles.area)

    def scene(self) -> Scene:
        """Its tiles are the game's own, so paint it before more time passes."""
        screen, economy = self._screen, self._economy
        picked = self._picker.peek(screen)
        return Scene(
            reading=self._reading(picked),
            tiles=economy.tiles,
            land_version=economy.land_version,
            buildings=economy.standing(),
            figures=economy.figures(),
            paused=screen.paused,
            flat=screen.flat,
            ghost=self._ghost(picked),
            tray=screen.tray,
            tray_shown=screen.tray_shown,
            hovered=mouse.hovered_button(screen),
            stall=screen.stall,
            ware=screen.ware,
            owed=economy.owed(),
            shift=screen.view.shift,
        )

    def state_hash(self) -> str:
        return self._hash(_plain)

    def steady_hash(self) -> str:
        """Unlike `state_hash`, it never depends on when the game was read: see `Picker`."""
        return self._hash(lambda value: value.id if isinstance(value, Structure) else _plain(value))

    def _hash(self, plain: Callable[[object], object]) -> str:
        state = (self._economy.state_hash(), self._screen, self._pending, self._part_tick)
        return hashlib.sha256(json.dumps(state, default=plain).encode()).hexdigest()

    def _order_for(self, event: Input) -> Order | None:
        screen = self._screen
        match event:
            case Move(x, y):
                screen.pointer = clamp(x, 0, WIDTH - 1), clamp(y, 0, HEIGHT - 1)
                return NoticePointer(screen.pointer)
            case Button(button, True) if button == LEFT:
                return mouse.left_click(screen, self._picker.under_pointer(screen))
            case Button(button, True) if button == RIGHT:
                return Dismiss()
            case Key(name, True) if name not in screen.keys_down:
                screen.keys_down.append(name)
                return keyboard.press(name, screen)
            case Key(name, False) if name in screen.keys_down:
                screen.keys_down.remove(name)
        return None

    def _drop_selections(self) -> None:
        pending = self._pending
        while self._selections_due:
            due = self._selections_due.pop()
            then = slice(bisect_left(pending, due, key=_due), bisect_right(pending, due, key=_due))
            pending[then] = [p for p in pending[then] if not isinstance(p.order, Selection)]

    def _pass(self, ms: int) -> None:
        screen = self._screen
        screen.ms += ms
        right, down = keyboard.scrolling(screen)
        if right or down:
            screen.view = screen.view.scrolled(right * ms, down * ms)
        if not screen.paused:
            ticks, self._part_tick = divmod(self._part_tick + ms * screen.speed, 1000)
            self._economy.advance(ticks)

    def _land_what_is_due(self) -> None:
        while self._pending and self._pending[0].due <= self._screen.ms:
            self._pending.pop(0).order.land(self._screen, self._economy)

    def _reading(self, picked: Picked | None) -> Reading:
        screen = self._screen
        button = screen.in_hand.button if screen.in_hand else None
        # A refusal shares its line with the tip of the button under the pointer.
        refused = screen.ms < screen.refusal_until and not mouse.hovered_button(screen)
        shown = OnScreen(
            camera=screen.view.camera,
            pointer_tile=picked.tile if picked else None,
            mode=screen.mode,
            placing=button.items.start if button else None,
            panel=self._economy.panel(screen.selected.id) if screen.selected else None,
            messages=(screen.refusal,) if refused else (),
        )
        return self._economy.reading(shown)

    def _ghost(self, picked: Picked | None) -> Ghost | None:
        kind = self._screen.in_hand
        if not (kind and picked):
            return None
        corner = kind.corner(picked.tile)
        return Ghost(kind, corner, fits=self._economy.check(kind, corner) is None)


def _plain(value: object) -> object:
    """The interface's values as JSON, for the hash.

    So recorded games pin the class names and the order of the fields of all that `Screen` and
    `Pending` hold, the orders among them.
    """
    if isinstance(value, Kind):
        return value.name
    cls = type(value)
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    return [cls.__name__, *(getattr(value, field.name) for field in fields)]
