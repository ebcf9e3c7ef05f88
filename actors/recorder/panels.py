"""The panels round the game. Each is a value, and is painted again only when it has changed."""

from typing import ClassVar, Protocol

import attrs
from PIL import Image, ImageDraw

from actors.recorder.layout import (
    BLUE,
    CARD,
    DIM,
    EMBER,
    FIGURES,
    GOLD,
    GREEN,
    HEADER,
    INK,
    LINE,
    MARGIN,
    NIGHT,
    PANEL,
    WORK,
    Box,
)
from actors.recorder.lettering import Face

CAPTION = Face(13, "Semibold")
BODY = Face(16)
STRONG = Face(16, "Semibold")
PROSE = Face(18)
TITLE = Face(24, "Semibold")
NUMBER = Face(28, "Semibold")
GRAND = Face(96, "Semibold")

CARD_LINES = 5
CARD_WIDTH = CARD.width - 2 * MARGIN
_RIGHT = HEADER.width - MARGIN
_SIDE_WIDTH = _RIGHT - MARGIN
_PLAN_STEPS = 5
_CHART_COLUMNS = 300

Pairs = tuple[tuple[str, str], ...]


class Panel(Protocol):
    box: ClassVar[Box]

    def paint(self) -> Image.Image: ...


@attrs.frozen
class Header:
    box: ClassVar[Box] = HEADER
    title: str
    player: str
    turn: int
    seconds: int
    budget_seconds: int
    pace: str

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.box.size, PANEL)
        TITLE.write(image, MARGIN, 40, TITLE.clip(self.title, _SIDE_WIDTH), INK)
        BODY.write(image, MARGIN, 64, BODY.clip(self.player, _SIDE_WIDTH), GOLD)
        x = TITLE.write(image, MARGIN, 110, _clock(self.seconds), INK)
        BODY.write(image, x + 4, 110, f"/ {_clock(self.budget_seconds)}", DIM)
        CAPTION.write_before(image, _RIGHT, 94, f"TURN {self.turn}", DIM)
        CAPTION.write_before(image, _RIGHT, 110, self.pace, INK)
        played = min(1, self.seconds / max(1, self.budget_seconds))
        image.paste(LINE, (MARGIN, 122, _RIGHT, 126))
        image.paste(GOLD, (MARGIN, 122, MARGIN + round(played * _SIDE_WIDTH), 126))
        return image


@attrs.frozen
class Headline:
    box: ClassVar[Box] = FIGURES
    figures: Pairs

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.box.size, PANEL)
        shown = self.figures[:6]
        rows = max(2, (len(shown) + 1) // 2)
        column = _SIDE_WIDTH // 2
        for index, (label, value) in enumerate(shown):
            x = MARGIN + index % 2 * column
            y = index // 2 * (self.box.height // rows) + (16 if rows > 2 else 26)
            face = NUMBER if NUMBER.width(value) < column - 8 else STRONG
            CAPTION.write(image, x, y, CAPTION.clip(label.upper(), column - 8), DIM)
            face.write(image, x, y + 28, face.clip(value, column - 8), INK)
        return image


@attrs.frozen
class Work:
    """The plan, as steps with their status, and below it the latest calls with their arguments."""

    box: ClassVar[Box] = WORK
    plan: Pairs
    calls: Pairs

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.box.size, PANEL)
        y = self._paint_plan(image) if self.plan else 0
        y = _heading(image, y, "TOOL CALLS")
        heights = [44 if arguments else 25 for _, arguments in self.calls]
        hidden = 0
        while sum(heights[hidden:]) > self.box.height - y - 8:
            hidden += 1
        for index in range(hidden, len(self.calls)):
            name, arguments = self.calls[index]
            colour = BLUE if index == len(self.calls) - 1 else INK
            STRONG.write(image, MARGIN, y + 18, STRONG.clip(name, _SIDE_WIDTH), colour)
            BODY.write(image, MARGIN, y + 37, BODY.clip(arguments, _SIDE_WIDTH), DIM)
            y += heights[index]
        return image

    def _paint_plan(self, image: Image.Image) -> int:
        done = [status == "completed" for _, status in self.plan]
        y = _heading(image, 0, "PLAN")
        CAPTION.write_before(image, _RIGHT, 26, f"{sum(done)} OF {len(done)} DONE", DIM)
        current = done.index(False) if False in done else len(done)
        first = max(0, min(current - 1, len(done) - _PLAN_STEPS))
        draw = ImageDraw.Draw(image)
        for step, status in self.plan[first : first + _PLAN_STEPS]:
            mark = {"completed": GREEN, "in_progress": GOLD}.get(status)
            draw.rectangle((MARGIN, y + 8, MARGIN + 8, y + 16), mark, mark or DIM)
            for line in BODY.wrap(step, _SIDE_WIDTH - 18, 2 if mark == GOLD else 1):
                BODY.write(image, MARGIN + 18, y + 18, line, INK if mark == GOLD else DIM)
                y += 21
            y += 2
        return y + 12


@attrs.frozen
class Card:
    box: ClassVar[Box] = CARD
    heading: str
    lines: tuple[str, ...]
    lit: bool

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.box.size, NIGHT)
        CAPTION.write(image, MARGIN, 30, self.heading, GOLD if self.lit else DIM)
        if self.lit:
            image.paste(GOLD, (0, 0, 4, self.box.height))
        for row, line in enumerate(self.lines):
            PROSE.write(image, MARGIN, 60 + 25 * row, line, INK)
        return image


@attrs.frozen
class Chart:
    """A figure over the game so far. It stands where a script has no reasoning to show."""

    box: ClassVar[Box] = CARD
    label: str
    points: tuple[tuple[int, float], ...] = ()  # a column, and the figure there

    def extended(self, played: float, value: object) -> "Chart":
        column = int(min(played, 1) * _CHART_COLUMNS)
        if not isinstance(value, int | float) or (self.points and column <= self.points[-1][0]):
            return self
        return Chart(self.label, (*self.points, (column, value)))

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.box.size, NIGHT)
        CAPTION.write(image, MARGIN, 30, self.label.upper(), DIM)
        note = "PLAYED BY A SCRIPT, WHICH HAS NO REASONING TO SHOW"
        CAPTION.write_before(image, MARGIN + CARD_WIDTH, 30, note, DIM)
        top, bottom = 48, self.box.height - MARGIN
        if len(self.points) > 1:
            values = [value for _, value in self.points]
            low, high = min(0, *values), max(1, *values)
            across, up = CARD_WIDTH / _CHART_COLUMNS, (bottom - top) / (high - low)
            line = [(MARGIN + x * across, bottom - (y - low) * up) for x, y in self.points]
            draw = ImageDraw.Draw(image)
            draw.polygon([(line[0][0], bottom), *line, (line[-1][0], bottom)], EMBER)
            draw.line(line, GOLD, 2, "curve")
        image.paste(LINE, (MARGIN, bottom, MARGIN + CARD_WIDTH, bottom + 1))
        return image


@attrs.frozen
class Result:
    """It takes the card's place at the end."""

    box: ClassVar[Box] = CARD
    caption: str
    verdict: str
    parts: Pairs = ()

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.box.size, NIGHT)
        CAPTION.write(image, 2 * MARGIN, 44, self.caption, DIM)
        face = GRAND if self.parts else Face(48, "Semibold")
        face.write(image, 2 * MARGIN, 48 + face.size * 7 // 8, self.verdict, GOLD)
        for index, (label, points) in enumerate(self.parts):
            x = 420 + index * 520 // len(self.parts)
            image.paste(LINE, (x - 18, 62, x - 16, 132))
            CAPTION.write(image, x, 84, label.upper(), DIM)
            NUMBER.write(image, x, 120, points, INK)
        return image


def _heading(image: Image.Image, y: int, text: str) -> int:
    image.paste(LINE, (MARGIN, y, _RIGHT, y + 1))
    CAPTION.write(image, MARGIN, y + 26, text, DIM)
    return y + 34


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
