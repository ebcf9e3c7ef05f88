import io
import subprocess
import sys
import threading

import av
import numpy as np
import pytest
import trio
from PIL import Image

from actors.endings import Cause, Ended, Outcome
from actors.recorder import lettering, overlay, reel, studio
from actors.recorder.film import Film
from actors.recorder.layout import CARD, GAME, GOLD
from actors.recorder.messages import CallCue, Capture, ClosingCue, InputCue, PlanCue, TurnCue
from scorer.score import Score
from tests.support.filming import Easel, chapters, frames, painted_game, seconds, shooting
from tools.content import Picture
from tools.inputs import Button, Key, Move, chord
from tools.notes import Step

KEY = "a-key-that-only-the-config-knows"


@pytest.fixture
def model(tmp_path):
    return Film(tmp_path, "some-model", scripted=False, secrets=(KEY,))


@pytest.fixture
def script(tmp_path):
    return Film(tmp_path, "reference", scripted=True)


@pytest.fixture
def video(tmp_path):
    return tmp_path / "video.mp4"


@pytest.fixture
def written(monkeypatch):
    """Every text that is drawn."""
    overlay._badge.cache_clear()
    texts, draw = [], lettering._mask
    monkeypatch.setattr(lettering, "_mask", lambda f, text: texts.append(text) or draw(f, text))
    return texts


def near(pixels, colour):
    return np.abs(pixels.astype(int) - colour).max(axis=-1) < 40


@pytest.mark.parametrize("mime_type", ["image/jpeg", "image/png"])
async def test_a_screenshot_has_the_game_s_width_type_and_colours(mime_type):
    async with shooting(None, painted_game(screenshot_type=mime_type)) as shoot:
        picture = await shoot.call(Capture())
    image = Image.open(io.BytesIO(picture.data))
    assert (image.size, Image.MIME[image.format]) == ((1280, 720), mime_type)
    assert image.getpixel((9, 9)) == pytest.approx(shoot.device.colour, abs=2)


async def test_a_screen_that_cannot_be_captured_ends_the_episode_but_not_through_the_video(model):
    class Dark:
        async def grab(self, width):
            raise OSError("no display")

    async with shooting(model, device=Dark()) as shoot:
        await shoot.play(1)
        with pytest.raises(Ended, match="no display") as ended:
            await shoot.call(Capture())
    assert ended.value.ending.cause is Cause.GAME_LOST


def test_without_a_video_the_encoder_is_never_loaded():
    code = "import sys, actors.recorder.actor; sys.exit('av' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


async def test_a_script_runs_at_eight_times_without_cards_and_is_called_a_script(
    script, video, written
):
    async with shooting(script) as shoot:
        for turn, acting in enumerate([True, False], 1):
            await shoot.tell(TurnCue(turn, ""))
            await shoot.play(6.4, acting)
    assert chapters(video) == {"Turn 1": 0, "Turn 2": 0.8}
    assert seconds(video) == pytest.approx(1.6)
    assert "reference (a script)" in written
    with av.open(video) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.width, codec.height) == ("h264", 1280, 720)


async def test_a_script_s_turn_that_only_reads_has_a_chapter_and_shows_no_pause(
    script, video, written
):
    async with shooting(script) as shoot:
        for turn, played in enumerate([1, 0, 1], 1):
            await shoot.tell(TurnCue(turn, ""))
            await shoot.play(played)
    assert chapters(video) == {"Turn 1": 0, "Turn 2": 0.16, "Turn 3": 0.24}
    assert "PAUSED" not in written


async def test_a_model_s_turn_is_a_card_then_actions_at_twice_and_a_short_wait(model, video):
    async with shooting(model) as shoot:
        await shoot.tell(TurnCue(1, "Wood."))
        await shoot.tell(TurnCue(2, "Food comes first. " * 500))
        await shoot.tell(TurnCue(3, "Wood."))
        await shoot.play(1.6, acting=True)
        await shoot.tell(TurnCue(4, "Wood."))
        await shoot.play(8)
        await shoot.tell(TurnCue(5, "Wood."))
        await shoot.play(225)
    short, long, acting, idle, waiting = np.diff([*chapters(video).values(), seconds(video)])
    assert 1.5 <= short < 1.6
    assert 3.5 < long <= 4
    assert acting - short == pytest.approx(0.8)
    assert idle - short == pytest.approx(1, abs=0.1)
    assert 3 < waiting - short <= 4.2


async def test_reasoning_is_typed_out(model, video):
    async with shooting(model) as shoot:
        await shoot.tell(TurnCue(1, "Food comes first. " * 10))
    ink = [(pixels[CARD.y :, : CARD.width] > 150).sum() for _, pixels in frames(video)]
    assert ink[0] < ink[1] < ink[2] < ink[3]
    assert ink[-1] > 2 * ink[0]


@pytest.mark.parametrize(
    ("size", "click", "seen"),
    [((1920, 1080), (600, 400), (300, 200)), ((320, 200), (80, 100), (264, 270))],
)
async def test_a_click_is_ringed_where_it_fell(script, video, written, size, click, seen):
    async with shooting(script, painted_game(size)) as shoot:
        await shoot.tell(CallCue("build_structure", {"placements": [{"name": "hovel", "x": 1}]}))
        for event in (
            Move(*click),
            Button(1, True),
            Button(1, False),
            *chord("alt", "f9", hold_ms=0)[:2],
        ):
            await shoot.tell(InputCue(shoot.now, event))
        await shoot.play(0.1, acting=True)
    [(_, pixels)] = frames(video)
    x, y = seen
    rows, columns = np.nonzero(near(pixels[y - 16 : y + 14, x - 16 : x + 16], GOLD))
    assert (columns.min(), rows.min()) == pytest.approx((3, 3), abs=2)
    assert pixels[500, 480] == pytest.approx(shoot.device.colour, abs=4)
    assert {"hovel", "ALT + F9", "hovel, x 1"} <= set(written)


async def test_a_click_at_the_edge_is_ringed_as_far_as_the_picture_goes(script, video):
    async with shooting(script) as shoot:
        for point in (0, 0), (1919, 1079), (-500, 5000):
            await shoot.tell(InputCue(shoot.now, Move(*point)))
            await shoot.tell(InputCue(shoot.now, Button(1, True)))
        await shoot.play(0.1, acting=True)
    [(_, pixels)] = frames(video)
    gold = near(pixels[: GAME.height, : GAME.width], GOLD)
    assert gold[:16, :16].any() and gold[-16:, -16:].any()
    assert not gold[16:-16].any() and not gold[:, 16:-16].any()


async def test_a_burst_of_input_costs_a_running_game_no_frame(script, video, monkeypatch):
    slow, add = threading.Event(), reel.Reel.add
    monkeypatch.setattr(reel.Reel, "add", lambda *frame: slow.wait(30) and add(*frame))
    async with shooting(script, painted_game(stepped=False)) as shoot:
        for _ in range(3):
            for x in range(studio.BACKLOG // 2):
                await shoot.tell(InputCue(shoot.now, Move(x, 0)))
            await shoot.play(0.1, acting=True)
        slow.set()
    assert len(list(frames(video))) == 3


async def test_the_video_closes_on_the_overview_and_the_score(script, video, written):
    overview = io.BytesIO()
    Image.new("RGB", (1600, 900), (200, 30, 30)).save(overview, "jpeg")
    score = Score("town", {"net_worth": 61.2, "population": 8})
    async with shooting(script) as shoot:
        picture = Picture.of(overview.getvalue(), "image/jpeg")
        await shoot.tell(ClosingCue(Outcome.VALID, {"gold": 12345}, score, picture))
    *_, (_, last) = frames(video)
    assert near(last[: GAME.height - 2, : GAME.width - 2], (200, 30, 30)).all()
    assert {"69.2", "SCORE · TOWN SCALE", "12,345"} <= set(written)
    assert seconds(video) == 6


async def test_nothing_private_is_drawn_even_where_a_line_is_cut(model, written):
    async with shooting(model) as shoot:
        for turn, secret in enumerate([KEY, "ada@example.org", "10.1.2.3", "/home/ada"], 1):
            cut = f"{'i' * 60} {secret}"
            await shoot.tell(PlanCue((Step(cut, "pending"),)))
            await shoot.tell(TurnCue(turn, f"{secret} {secret[:4]}\u200b{secret[4:]}"))
            await shoot.tell(CallCue(secret, {"name": secret, "text": cut}))
            await shoot.tell(InputCue(shoot.now, Move(9, 9)))
            await shoot.tell(InputCue(shoot.now, Key(secret, True)))
            await shoot.play(0.1, acting=True)
    drawn = " ".join(written).lower()
    assert all(mark in drawn for mark in ["[redacted]", "<email>", "<ip>", "<home>"])
    assert not any(piece in drawn for piece in ["a-k", "ada", "10.1", "/ho"])


async def test_any_text_and_any_arguments_can_be_drawn(model, video):
    deep = []
    for _ in range(3000):
        deep = [deep]
    texts = ["金庸群俠傳" * 99, "مرحبا Привет नमस्ते 😀", "\0\ud800\x1b[2J", "W" * 9999, "\u0301" * 9]
    async with shooting(model) as shoot:
        await shoot.tell(PlanCue(tuple(Step(text[:300], "in_progress") for text in texts * 4)))
        for turn, text in enumerate(texts, 1):
            await shoot.tell(TurnCue(turn, text))
            for arguments in (text, None, deep, {text: float("nan")}):
                await shoot.tell(CallCue(text, arguments))
            await shoot.play(0.1, acting=True)
    assert shoot.remarks() == []
    assert len(chapters(video)) == len(texts)


async def test_a_full_disk_costs_the_rest_of_the_video_and_nothing_else(script, video, monkeypatch):
    mux = reel._mux

    def fill_up(stream, packet, at_ms, ms):
        if at_ms > 400:
            raise OSError(28, "No space left on device")
        mux(stream, packet, at_ms, ms)

    monkeypatch.setattr(reel, "_mux", fill_up)
    async with shooting(script) as shoot:
        await shoot.play(60)
        assert (await shoot.call(Capture())).data
    [remark] = shoot.remarks()
    assert "No space left" in remark
    assert len(list(frames(video))) == 6


async def test_a_disk_that_hangs_holds_up_neither_a_running_game_nor_the_end(script, monkeypatch):
    stuck = threading.Event()
    monkeypatch.setattr(reel.Reel, "add", lambda *_: stuck.wait())
    monkeypatch.setattr(studio, "PATIENCE_SECONDS", 0.1)
    device = Easel((320, 200))
    async with shooting(script, painted_game(device.size, stepped=False), device) as shoot:
        await shoot.play(600)
    stuck.set()
    assert device.grabs <= studio.BACKLOG
    assert "in time" in shoot.remarks()[0]


async def test_a_cancelled_recorder_leaves_a_finished_video(script, video):
    with trio.CancelScope() as scope:
        async with shooting(script) as shoot:
            await shoot.tell(TurnCue(1, ""))
            await shoot.play(3.2)
            scope.cancel()
            await trio.sleep_forever()
    assert (chapters(video), len(list(frames(video)))) == ({"Turn 1": 0}, 5)
