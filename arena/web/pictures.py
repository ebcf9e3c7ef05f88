"""Pixels as an image file."""

import base64
import tempfile

import trio
from PIL import Image

from actors.game import Pixels
from actors.recorder.actor import JPEG_QUALITY
from actors.recorder.pixels import image_of
from tools.content import Picture


async def picture_of(pixels: Pixels, form: str = "png", width: int | None = None) -> Picture:
    """Enlarging keeps pixels square; reducing smooths."""
    return await trio.to_thread.run_sync(_encoded, pixels, form, width)


def in_base64(picture: Picture) -> str:
    return base64.b64encode(picture.data).decode()


def data_uri(picture: Picture) -> str:
    return f"data:{picture.mime_type};base64,{in_base64(picture)}"


def _encoded(pixels: Pixels, form: str, width: int | None) -> Picture:
    height, own_width, _ = pixels.shape
    image = image_of(pixels)
    if width and width != own_width:
        method = Image.Resampling.NEAREST if width > own_width else Image.Resampling.BOX
        image = image.resize((width, max(1, height * width // own_width)), method)
    # Into memory, Pillow would write a JPEG without letting go of the GIL, and so halt the game.
    with tempfile.TemporaryFile() as file:
        image.save(file, form, quality=JPEG_QUALITY, compress_level=1)
        file.seek(0)
        return Picture.of(file.read(), f"image/{form}")
