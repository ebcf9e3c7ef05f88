"""The running game as the harness sees any game: a device that is sent input, read and grabbed."""

from collections.abc import Callable
from typing import TypeVar, cast

import attrs
import trio

from actors.endings import Cause, Ended
from actors.game import Pixels, Sample, Unavailable
from arena.games.crusader.keys import MODIFIERS, Bindings, Chord
from arena.games.crusader.memory.reader import Multiplayer, Reader, State
from arena.games.crusader.screen import Screen
from arena.games.crusader.stall import StallWatch
from arena.games.crusader.system import Process
from scorer.reading import TICKS_PER_REAL_SECOND, Reading
from tools.controls import Probe
from tools.crusader.facts.layout import Hotkey
from tools.crusader.facts.tiles import Survey
from tools.crusader.hands.hands import PRESS_MS
from tools.inputs import Button, Input, Key, chord

T = TypeVar("T")

FASTEST = 90
SPEED_PRESSES = 20  # sixteen steps span the whole range
ANSWER_SECONDS = 1.5  # for a key to show its effect
NUDGE_SECONDS = 0.5  # for a person's speed to answer a key. A press too many is undone in turn.
TRUSTED_SECONDS = 1.5  # so long after the last reading, input may still be sent
WINDOW_SECONDS = 0.08  # between looks at the desktop while polling, which cost more than a reading
MULTIPLAYER = "This is a multiplayer game. Arena plays alone, so it sends nothing to this one."


def look(process: Process, reader: Reader) -> State | Unavailable:
    try:
        state = reader.read(trio.current_time())
    except Multiplayer:
        raise Ended(Cause.GAME_LOST, MULTIPLAYER) from None
    except OSError as error:
        raise Ended(Cause.GAME_LOST, str(error)) from error
    if isinstance(state, Unavailable) and not process.alive():
        raise Ended(Cause.GAME_LOST, "The game has closed or crashed.")
    return state


def _speed_key(speed: int, wanted: int) -> Hotkey:
    return Hotkey.FASTER if speed < wanted else Hotkey.SLOWER


@attrs.define(kw_only=True)
class CrusaderDevice:
    process: Process
    reader: Reader
    screen: Screen
    bindings: Bindings
    on_first_pause: Callable[[State], None] = lambda state: None
    first_pause: State | None = None
    stall: StallWatch = attrs.Factory(StallWatch)
    _lent: bool = False  # to a person
    _nudged: tuple[float, int] = (-float("inf"), 0)  # when a speed key was sent, and at what speed
    _in_play_at: float = -float("inf")
    _escaped_at: float = -float("inf")
    _obstacle: tuple[float, str | None] = (-float("inf"), None)  # with the time of that look
    _modifiers: set[str] = attrs.Factory(set)  # that the tools hold, in the preset's terms
    _sent_for: dict[str, Chord] = attrs.Factory(dict)  # by the preset's key

    async def read(self) -> Sample[Reading] | Unavailable:
        obstacle = await self._recent_obstacle()
        state = self.look()
        self._watch_memory()
        if isinstance(state, Unavailable):
            return state
        if state.in_menu:
            await self._close_menu(obstacle)
            return Unavailable("the game's options menu is open")
        if self._lent and state.speed is None and not state.paused:
            return Unavailable("the game's speed cannot be read")
        if state.paused and self.first_pause is None:
            self.first_pause = state
            self.on_first_pause(state)
        off_pace = state.speed if self._lent and state.speed != TICKS_PER_REAL_SECOND else None
        if off_pace is not None and not obstacle:
            await self._nudge(off_pace)
        reading = state.reading
        return Sample(
            reading, reading.tick, state.paused, reading.messages, state.world, obstacle, off_pace
        )

    async def send(self, event: Input) -> None:
        if isinstance(event, Key):
            await self._key(event)
        elif (isinstance(event, Button) and not event.down) or self._may_send():
            await self.screen.send(event)

    async def probe(self, question: Probe[T]) -> T | None:
        state = self.look()
        if not isinstance(question, Survey) or isinstance(state, Unavailable):
            return None
        return cast(T, await trio.to_thread.run_sync(self.reader.survey, question.area, state))

    async def grab(self, width: int | None) -> Pixels:
        self.look()  # a multiplayer game is not filmed either
        return await self.screen.grab(width, insist=not self._lent)

    async def come_forward(self) -> None:
        await self.screen.ask_for_front()

    def lend(self, to_person: bool) -> None:
        self._lent = to_person

    async def hurry(self, fast: bool) -> None:
        wanted = FASTEST if fast else TICKS_PER_REAL_SECOND
        for _ in range(SPEED_PRESSES):
            state = await self.until(lambda state: state.speed is not None, 30)
            if state is None or state.speed is None:
                break
            if state.speed == wanted:
                return
            await self.press(_speed_key(state.speed, wanted))
            await self._until_speed_leaves(state.speed)
        raise Ended(Cause.GAME_LOST, f"The game's speed could not be set to {wanted}.")

    def look(self) -> State | Unavailable:
        state = look(self.process, self.reader)
        if isinstance(state, State):
            self._in_play_at = -float("inf") if state.in_menu else trio.current_time()
        return state

    async def until(self, shows: Callable[[State], bool], seconds: float) -> State | None:
        end = trio.current_time() + seconds
        while isinstance(state := self.look(), Unavailable) or not shows(state):
            if trio.current_time() >= end:
                return None
            await trio.sleep(0.02)
        return state

    async def press(self, key: Hotkey) -> None:
        gesture = chord(*self.bindings.translate(key), hold_ms=PRESS_MS)
        await self.screen.perform(gesture, insist=not self._lent)

    async def _nudge(self, speed: int) -> None:
        """One step back towards the pace. One at a reading, so the clock goes on watching."""
        then, speed_then = self._nudged
        if speed != speed_then or trio.current_time() - then >= NUDGE_SECONDS:
            self._nudged = trio.current_time(), speed
            await self.press(_speed_key(speed, TICKS_PER_REAL_SECOND))

    async def _until_speed_leaves(self, speed: int) -> None:
        await self.until(lambda state: state.speed != speed, ANSWER_SECONDS)

    async def _key(self, key: Key) -> None:
        """A chord may be bound to any other, so modifiers are sent only along with their key."""
        if key.name in MODIFIERS:
            (self._modifiers.add if key.down else self._modifiers.discard)(key.name)
        elif not key.down:
            for name in reversed(self._sent_for.pop(key.name, ())):
                await self.screen.send(Key(name, False))
        elif key.name not in self._sent_for and self._may_send():
            self._sent_for[key.name] = self.bindings.translate(key.name, self._modifiers)
            for name in self._sent_for[key.name]:
                if not await self.screen.send(Key(name, True)):
                    break

    def _may_send(self) -> bool:
        """Only into a map that is being played. In a menu, a click could overwrite a save."""
        self.look()
        return trio.current_time() - self._in_play_at <= TRUSTED_SECONDS

    async def _close_menu(self, obstacle: str | None) -> None:
        """A click on the bar can open it, and a model has no key that would close it."""
        if not obstacle and trio.current_time() - self._escaped_at > 2 * ANSWER_SECONDS:
            self._escaped_at = trio.current_time()
            await self.press(Hotkey.MENU)

    async def _recent_obstacle(self) -> str | None:
        if trio.current_time() - self._obstacle[0] >= WINDOW_SECONDS:
            self._obstacle = trio.current_time(), await self.screen.obstacle()
        return self._obstacle[1]

    def _watch_memory(self) -> None:
        if self.stall.is_due(now := trio.current_time()) and self.process.alive():
            self.stall.note(now, self.process.memory_used())
        if self.stall.stalled:
            raise Ended(
                Cause.GAME_LOST,
                "The game's memory keeps growing: its garbage collector has stalled, which is a "
                "known fault under Proton. The game is closed, and the episode must start again.",
            )
