"""A recorder with a game that only paints, and the means to read its video back."""

import contextlib

import av
import numpy as np
import trio

from actors.game import Briefing, Game, Pace
from actors.journal.address import Journal
from actors.mailbox import open_mailbox
from actors.recorder.actor import run_recorder
from actors.recorder.canvas import Canvas
from actors.recorder.layout import SIZE, Box
from actors.recorder.messages import Frame
from tools.controls import Moment
from tools.desk import TurnRules

TICKS_PER_REAL_SECOND = 40


class Easel:
    """A screen of one colour."""

    def __init__(self, size):
        self.size, self.colour, self.grabs = size, (40, 120, 60), 0

    async def grab(self, width):
        self.grabs += 1
        width = width or self.size[0]
        red, green, blue = self.colour
        shape = (self.size[1] * width // self.size[0], width, 4)
        return np.full(shape[:2], blue | green << 8 | red << 16, "<u4").view("u1").reshape(shape)


def painted_game(size=(1920, 1080), stepped=True, **changes):
    unused = dict.fromkeys(["open", "desk", "figures", "report", "scale"])
    return Game(
        title="Oasis by the Sea",
        pace=Pace(ticks_per_real_second=TICKS_PER_REAL_SECOND, stepped=stepped),
        budget_ticks=60_000,
        rules=TurnRules(),
        briefing=Briefing("Build a town.", tuple),
        tools=(),
        screen_size=size,
        headline={"net_worth": "Net worth", "gold": "Gold", "population": "People"},
        **{"screenshot_width": 1280, **unused, **changes},
    )


class Shoot:
    """Stands where the clock and the player stand."""

    def __init__(self, mailbox, device, notes):
        self.call, self.tell = mailbox.call, mailbox.tell
        self.device, self.ms, self._notes = device, 0, notes

    @property
    def now(self):
        return Moment(self.ms, self.ms * TICKS_PER_REAL_SECOND // 1000)

    async def play(self, seconds, acting=False):
        end = self.ms + round(1000 * seconds)
        while self.ms < end:
            figures = {"net_worth": 1220 + self.ms // 100, "gold": 1000, "population": None}
            self.ms += await self.call(Frame(self.now, figures, acting))

    def remarks(self):
        count = self._notes.statistics().current_buffer_used
        return [self._notes.receive_nowait().message.text for _ in range(count)]


@contextlib.asynccontextmanager
async def shooting(film, game=None, device=None):
    game = game or painted_game()
    device = device or Easel(game.screen_size)
    mailbox, inbox = open_mailbox(8)
    journal, notes = open_mailbox(8)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(
            lambda: run_recorder(
                inbox, device=device, game=game, journal=Journal(journal), film=film
            )
        )
        yield Shoot(mailbox, device, notes)
        mailbox.close()


def grey_frame(shade):
    canvas, whole = Canvas(), Box(0, 0, *SIZE)
    canvas.paint(whole, np.full((whole.height, whole.width, 4), shade, np.uint8))
    return canvas.frame


def frames(path):
    """Each frame's time in seconds, and its RGB pixels."""
    with av.open(path) as video:
        for frame in video.decode(video=0):
            yield frame.time, frame.to_ndarray(format="rgb24")


def seconds(path):
    with av.open(path) as video:
        return video.duration / av.time_base


def chapters(path):
    with av.open(path) as video:
        return {
            each["metadata"]["title"]: float(each["start"] * each["time_base"])
            for each in video.chapters()
        }
