import io

from PIL import Image

from arena.games.town.art.guide import guide_pictures
from arena.games.town.art.hud.canvas import Canvas
from tools.crusader.facts.catalogue import KEEP, MENU, SIGNPOST
from tools.crusader.facts.layout import Tray


def test_the_guide_is_small_and_the_same_every_time():
    pictures = guide_pictures()
    assert pictures == guide_pictures()  # or a provider's cache would miss
    assert 1 <= len(pictures) <= 3
    for picture in pictures:
        image = Image.open(io.BytesIO(picture.data))
        assert image.get_format_mimetype() == picture.mime_type == "image/jpeg"
        assert max(image.size) <= 1568


def test_the_guide_names_every_building_and_every_tray(monkeypatch):
    written, write = [], Canvas.text

    def text(canvas, words, *how):
        written.append(words.removesuffix(" (half size)"))
        write(canvas, words, *how)

    monkeypatch.setattr(Canvas, "text", text)
    guide_pictures()
    assert {kind.name for kind in (*MENU, KEEP, SIGNPOST)} <= set(written)
    assert all(any(tray in words for words in written) for tray in Tray)
