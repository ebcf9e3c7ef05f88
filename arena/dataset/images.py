"""A run's pictures, made small for a bundle."""

import io
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs
from PIL import Image

from actors.endings import BadInput
from actors.journal.files import load_picture
from tools.content import Picture

QUALITY = 50  # the game's smallest text is still easy to read
EFFORT = 5  # saves 8% over 2, with no more error; 6 takes twice as long for 3% more


def copy_pictures(
    pictures: Iterable[Picture], source: Path, target: Path, untouched: Picture | None
) -> dict[str, Picture]:
    """Each picture's old path, with what it has become."""
    (target / "images").mkdir()

    def copy(picture: Picture) -> tuple[str, Picture]:
        try:
            kept = load_picture(source, picture)
            kept = kept if picture == untouched else _shrunk(kept)
        except (OSError, Image.DecompressionBombError):
            raise BadInput(f"The picture {source / picture.path} is missing or damaged.") from None
        (target / kept.path).write_bytes(kept.data)
        return picture.path, attrs.evolve(kept, data=b"")

    with ThreadPoolExecutor(os.cpu_count()) as threads:  # Pillow encodes without the GIL
        return dict(threads.map(copy, dict.fromkeys(pictures)))


def _shrunk(picture: Picture) -> Picture:
    if picture.mime_type == "image/webp":
        return picture
    webp = io.BytesIO()
    # Pillow would read any format, whatever the file's name, and for some it runs a program.
    with Image.open(io.BytesIO(picture.data), formats=("JPEG", "PNG")) as image:
        image.save(webp, "webp", quality=QUALITY, method=EFFORT)
    return Picture.of(webp.getvalue(), "image/webp") if webp.tell() < len(picture.data) else picture
