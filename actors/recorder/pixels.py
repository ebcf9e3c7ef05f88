"""Between a game's pixels and Pillow's images."""

import numpy as np
from PIL import Image

from actors.game import Pixels


def image_of(pixels: Pixels) -> Image.Image:
    height, width, _ = pixels.shape
    return Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "BGRX")


def pixels_of(image: Image.Image) -> Pixels:
    data = np.frombuffer(image.tobytes("raw", "BGRX"), np.uint8)
    return data.reshape(image.height, image.width, 4)
