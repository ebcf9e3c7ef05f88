"""The recorder: takes the screenshots, and passes frames and cues on to the video's thread."""

import io
from typing import Any

import trio

from actors.endings import Cause, Ended
from actors.events import Remark
from actors.game import Device, Game, Pixels, UsesSpareTime
from actors.journal.address import Journal
from actors.mailbox import Inbox, serve
from actors.recorder.film import Film
from actors.recorder.messages import Capture, Cue, Frame, TurnCue
from actors.recorder.pacing import Pacing
from actors.recorder.pixels import image_of
from actors.recorder.studio import Backdrop, Footage, Studio
from tools.content import Picture

JPEG_QUALITY = 85
NO_MORE_FRAMES_MS = 3_600_000


async def run_recorder(
    inbox: Inbox, *, device: Device[Any], game: Game[Any], journal: Journal, film: Film | None
) -> None:
    camera = _Camera(device, game, journal, film) if film else None

    async def handle(message: Capture | Frame | Cue) -> Picture | int | None:
        if isinstance(message, Capture):
            return await _screenshot(device, game, message)
        if camera and camera.rolling:
            return await camera.take(message)
        return NO_MORE_FRAMES_MS

    try:
        async with trio.open_nursery() as nursery:
            if isinstance(device, UsesSpareTime):
                nursery.start_soon(device.use_spare_time, name="spare time")
            await serve(inbox, handle)
            nursery.cancel_scope.cancel()
    finally:
        if camera:
            with trio.CancelScope(shield=True):
                await camera.close()


async def _screenshot(device: Device[Any], game: Game[Any], capture: Capture) -> Picture:
    try:
        pixels = await device.grab(game.screenshot_width)
        if capture.encode:
            return await capture.encode(pixels)
        return await trio.to_thread.run_sync(_encode, pixels, game.screenshot_type)
    except (OSError, ValueError) as error:
        raise Ended(Cause.GAME_LOST, f"The screen could not be captured: {error}") from error


def _encode(pixels: Pixels, mime_type: str) -> Picture:
    encoded = io.BytesIO()
    image_of(pixels).save(encoded, mime_type.removeprefix("image/"), quality=JPEG_QUALITY)
    return Picture.of(encoded.getvalue(), mime_type)


class _Camera:
    """Films until the first failure, which it reports once and never raises."""

    def __init__(self, device: Device[Any], game: Game[Any], journal: Journal, film: Film) -> None:
        self._device, self._game, self._journal = device, game, journal
        self._pacing = Pacing(film.scripted)
        self._studio = Studio(film, game)
        self._has_filmed = False
        self.rolling = True

    async def take(self, message: Frame | Cue) -> int:
        try:
            if isinstance(message, Frame):
                await self._film(message)
            else:
                await self._cue(message)
        except Exception as error:
            await self._give_up(error)
        return self._pacing.step_ms

    async def close(self) -> None:
        try:
            await self._studio.close()
        except Exception as error:
            await self._give_up(error)

    async def _film(self, frame: Frame) -> None:
        if self._studio.busy and not self._game.pace.stepped:
            return  # the game will not wait, and a screenshot must not queue behind the video
        played_ms = 1000 * frame.at.tick / self._game.pace.ticks_per_real_second
        if (speed := self._pacing.speed(played_ms, frame.acting)) is None:
            return
        try:
            pixels = await self._device.grab(self._studio.footage_width)
        except Ended:
            return  # whether the game is lost is for the clock to say
        await self._studio.submit(Footage(pixels, frame, speed))
        self._has_filmed = True

    async def _cue(self, cue: Cue) -> None:
        if isinstance(cue, TurnCue):
            self._pacing.new_turn()
            if not self._has_filmed:
                pixels = await self._device.grab(self._studio.footage_width)
                await self._studio.submit(Backdrop(pixels))
                self._has_filmed = True
        await self._studio.submit(cue)

    async def _give_up(self, error: Exception) -> None:
        if self.rolling:
            self.rolling = False
            with trio.move_on_after(1):
                await self._journal.note(Remark(f"The video failed, and ends here: {error}"))
