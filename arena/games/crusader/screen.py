"""The game's window on the user's own desktop.

Nothing is pressed and no frame is taken unless the window is in front and uncovered. So no other
program is ever clicked, typed into, or shown to a provider.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
import trio
from PIL import Image

from actors.endings import Cause, Ended
from actors.game import Pixels
from arena.games.crusader.system import Window
from tools.crusader.facts.layout import HEIGHT, WIDTH
from tools.inputs import Button, Gesture, Hold, Input, Key, Move, Wheel

T = TypeVar("T")

ASPECT_TOLERANCE = 0.02
BORDER = 2  # a pointer on the window's edge scrolls the map
FRONT_SECONDS = 30
ASK_SECONDS = 1


class Screen:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._one_call = trio.Lock()
        self._held: list[Key | Button] = []  # as releases

    async def size(self) -> tuple[int, int]:
        return await self._call(self._window.size)

    async def obstacle(self) -> str | None:
        return await self._call(self._obstacle)

    async def ask_for_front(self) -> None:
        await self._call(self._window.bring_to_front)

    async def await_front(self) -> None:
        asked, limit = -float("inf"), trio.current_time() + FRONT_SECONDS
        while obstacle := await self.obstacle():
            if trio.current_time() > limit:
                raise Ended(Cause.GAME_LOST, f"Nothing was sent to the game, because {obstacle}.")
            if trio.current_time() - asked >= ASK_SECONDS:
                asked = trio.current_time()
                await self.ask_for_front()
            await trio.sleep(0.1)

    async def send(self, event: Input) -> bool:
        """False if it was withheld. What we hold down is let go wherever the window is."""
        return await self._call(lambda: self._send(event))

    async def perform(self, gesture: Gesture, *, insist: bool = True) -> None:
        """If the window is out of reach: brings it to the front if we `insist`, or drops input."""
        try:
            for part in gesture:
                if isinstance(part, Hold):
                    await trio.sleep(part.ms / 1000)
                    continue
                while not await self.send(part) and insist:
                    await self.await_front()
        except BaseException:
            await self.release_all()
            raise

    async def grab(self, width: int | None = None, *, insist: bool = True) -> Pixels:
        """If the window is out of reach: brings it to the front if we `insist`, or else raises."""
        while (pixels := await self._call(self._grab)) is None:
            if not insist:
                raise Ended(Cause.GAME_LOST, "The game's window is not in front and uncovered.")
            await self.await_front()
        if width in (None, pixels.shape[1]):
            return pixels
        return await trio.to_thread.run_sync(_resized, pixels, width)

    async def release_all(self) -> None:
        with trio.move_on_after(5, shield=True):
            try:
                for release in self._held[::-1]:
                    await self.send(release)
            except Ended:
                self._held.clear()  # the window is gone, and with it whatever it thought was held

    def close(self) -> None:
        self._window.close()

    async def _call(self, call: Callable[[], T]) -> T:
        try:
            async with self._one_call:
                return await trio.to_thread.run_sync(call)
        except OSError as error:
            raise Ended(Cause.GAME_LOST, f"The game was lost: {error}.") from error

    def _obstacle(self) -> str | None:
        if obstacle := self._window.obstacle():
            return obstacle
        width, height = self._window.size()
        if not height or abs(width / height - WIDTH / HEIGHT) > ASPECT_TOLERANCE:
            return f"the game's window is {width} x {height}, which is not 16:9"
        return None

    def _grab(self) -> Pixels | None:
        if self._obstacle():
            return None
        pixels = self._window.grab()
        return None if self._obstacle() else pixels  # a window may have come up in between

    def _send(self, event: Input) -> bool:
        if isinstance(event, Key | Button) and not event.down:
            if event in self._held:
                self._deliver(event)
                self._held.remove(event)
            return True
        if self._obstacle():
            return False
        self._deliver(event)
        if isinstance(event, Key):
            self._held.append(Key(event.name, False))
        elif isinstance(event, Button):
            self._held.append(Button(event.button, False))
        return True

    def _deliver(self, event: Input) -> None:
        match event:
            case Move(x, y):
                width, height = self._window.size()
                self._window.move(_scaled(x, WIDTH, width), _scaled(y, HEIGHT, height))
            case Button(button, down):
                self._window.button(button, down)
            case Wheel(notches):
                self._window.wheel(notches)
            case Key(name, down):
                self._window.key(name, down)


def _scaled(at: int, nominal: int, actual: int) -> int:
    """The window's pixel under the middle of a pixel of the 1920 x 1080 screen."""
    return max(BORDER, min(int((at + 0.5) * actual / nominal), actual - 1 - BORDER))


def _resized(pixels: Pixels, width: int) -> Pixels:
    # Called RGBX, so that Pillow leaves the order alone and takes the last byte for no alpha.
    image = Image.frombuffer(
        "RGBX", (pixels.shape[1], pixels.shape[0]), pixels, "raw", "RGBX", 0, 1
    )
    size = width, round(width * HEIGHT / WIDTH)
    return np.asarray(image.resize(size, Image.Resampling.BILINEAR))
