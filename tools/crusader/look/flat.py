"""flat_view. No reading says whether the view is flat, so the pictures have to."""

import io
from typing import ClassVar

import attrs
import numpy as np
from numpy.typing import NDArray

from tools.content import Content, Picture
from tools.crusader.desk import CastleDesk
from tools.crusader.facts.layout import Hotkey
from tools.crusader.results import answer
from tools.crusader.targets.target import HUD_TOP
from tools.declaration import Tool
from tools.fields import field

FLATTEN_MS = 400
_SHRINK = 8  # pixels to a cell, which all but averages a walker away
_LEAST_SHADE, _LEAST_CELLS = 24, 20  # of a change that counts
_REMEDIES = {
    "not_restored": "If the last picture is flat, call flat_view with restore.",
    "unchanged": "Nothing here flattens, or the key was lost. Move the view, or repeat this call.",
}


@attrs.frozen
class FlatView(Tool[CastleDesk]):
    """Get a picture with buildings, rocks and trees flattened, which shows footprints and gaps
    (do not aim at it), and then a normal observation."""

    name: ClassVar[str] = "flat_view"
    restore: bool = field("Only toggle back, if screenshots have stayed flat.", default=False)

    async def run(self, desk: CastleDesk) -> Content:
        if self.restore:
            await _toggle(desk)
            return answer(status="ok") + await desk.look()
        before = await desk.controls.screenshot()
        await _toggle(desk)
        flat = await desk.controls.screenshot()
        await _toggle(desk)
        seen = await desk.look()
        after = next(part for part in seen if isinstance(part, Picture))
        status = _status(before, flat, after)
        return (*answer(status=status, remedy=_REMEDIES.get(status)), flat, *seen)


async def _toggle(desk: CastleDesk) -> None:
    await desk.hands.press(Hotkey.FLATTEN)
    await desk.controls.hold(FLATTEN_MS)


def _status(before: Picture, flat: Picture, after: Picture) -> str:
    if not (before.data and flat.data and after.data):
        return "ok"  # nothing is drawn for a script or a replay, so there is nothing to judge
    first, middle, last = map(_land, (before, flat, after))
    down, up, overall = _change(first, middle), _change(middle, last), _change(first, last)
    if max(down, up, overall) < _LEAST_CELLS:
        return "unchanged"
    # Motion alone changes about as much in either half; a lost key leaves one half nearly still.
    return "not_restored" if overall > 3 * min(down, up) else "ok"


def _land(picture: Picture) -> NDArray[np.int16]:
    from PIL import Image  # only a game that asks for this view pays for the import

    image = Image.open(io.BytesIO(picture.data)).convert("L")
    return np.asarray(image.reduce(_SHRINK), np.int16)[: HUD_TOP // _SHRINK]


def _change(one: NDArray[np.int16], other: NDArray[np.int16]) -> int:
    return int(np.count_nonzero(np.abs(one - other) >= _LEAST_SHADE))
