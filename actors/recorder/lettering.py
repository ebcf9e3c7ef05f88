"""Text as pixels, in any script for which this machine has a font."""

import contextlib
import functools
import itertools
import re
import unicodedata
from importlib import resources
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

from actors.recorder.layout import Colour

# Our own font has Latin, Greek and Cyrillic. For the rest: the usual ones of Linux, Windows, macOS.
_FALLBACKS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc"),
    *("DroidSansFallbackFull.ttf", "NotoSansDevanagari-Regular.ttf", "NotoSansThai-Regular.ttf"),
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"),
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc"),
)
_NO_SUCH_CHARACTER = "\U0010fffd"
_WORD = re.compile(r"[^\s\u2e80-\U0010ffff]{1,24} ?|. ?")  # CJK may break after any character


class Face(NamedTuple):  # a tuple, as it is hashed for each character that is measured
    size: int
    weight: str = "Regular"

    def width(self, text: str) -> float:
        return _width(self, text)

    def write(
        self, image: Image.Image, x: float, baseline: int, text: str, colour: Colour
    ) -> float:
        """Returns the x at which the text ends."""
        mask = _mask(self, text)
        image.paste(colour, (round(x), baseline - self.size), mask)
        return x + mask.width

    def write_before(
        self, image: Image.Image, x: float, baseline: int, text: str, colour: Colour
    ) -> None:
        self.write(image, x - _mask(self, text).width, baseline, text, colour)

    def clip(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        room = width - self.width("…")
        ends = itertools.accumulate(_advance(self, character) for character in text)
        return text[: sum(end <= room for end in ends)].rstrip() + "…"

    def wrap(self, text: str, width: float, most_lines: int) -> list[str]:
        lines, used = [""], 0.0
        for word in _WORD.findall(text):
            if lines[-1] and used + self.width(word.rstrip()) > width:
                if len(lines) == most_lines:
                    lines[-1] += word
                    break
                lines.append("")
                used = 0
            lines[-1] += word
            used += self.width(word)
        return [self.clip(line.rstrip(), width) for line in lines]


def one_line(text: str) -> str:
    """Without line breaks, control characters or broken surrogates, which no font can draw."""
    words = unicodedata.normalize("NFC", text).split()
    return " ".join("".join(filter(str.isprintable, word)) for word in words)


@functools.lru_cache(maxsize=512)
def _mask(face: Face, text: str) -> Image.Image:
    runs = [
        (font, "".join(run))
        for font, run in itertools.groupby(text, lambda character: _font_for(face, character))
    ]
    starts = [0.0, *itertools.accumulate(font.getlength(run) for font, run in runs)]
    mask = Image.new("L", (round(starts[-1]) + 1, face.size * 3 // 2))
    draw = ImageDraw.Draw(mask)
    for x, (font, run) in zip(starts, runs, strict=False):
        draw.text((x, face.size), run, fill=255, font=font, anchor="ls")
    return mask


@functools.lru_cache(maxsize=512)
def _width(face: Face, text: str) -> float:
    return sum(_advance(face, character) for character in text)


@functools.lru_cache(maxsize=8192)
def _advance(face: Face, character: str) -> float:
    return _font_for(face, character).getlength(character)


@functools.lru_cache(maxsize=8192)
def _font_for(face: Face, character: str) -> FreeTypeFont:
    own = _own_font(face)
    if character.isascii() or _has(own, character):
        return own
    return next((font for font in _fallbacks(face.size) if _has(font, character)), own)


def _has(font: FreeTypeFont, character: str) -> bool:
    """A font draws the same sign for every character that it lacks."""
    return bytes(font.getmask(character)) != bytes(font.getmask(_NO_SUCH_CHARACTER))


@functools.cache
def _own_font(face: Face) -> FreeTypeFont:
    file = resources.files("font_source_sans_pro") / "files" / f"SourceSansPro-{face.weight}.otf"
    return ImageFont.truetype(str(file), face.size, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def _fallbacks(size: int) -> tuple[FreeTypeFont, ...]:
    return tuple(font.font_variant(size=size) for font in _installed())


@functools.cache
def _installed() -> tuple[FreeTypeFont, ...]:
    fonts = []
    for name in _FALLBACKS:
        with contextlib.suppress(OSError):
            fonts.append(ImageFont.truetype(name))
    return tuple(fonts)
