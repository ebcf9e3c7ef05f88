"""Moving the view to a landmark, a tile, a saved view or a spot of the minimap."""

from typing import ClassVar

import attrs

from scorer.reading import Reading, Tile
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts.catalogue import KEEP
from tools.crusader.facts.layout import Hotkey
from tools.crusader.facts.projection import ZOOMS
from tools.crusader.facts.tiles import GRID
from tools.crusader.hands import view
from tools.crusader.hands.panels import HOTKEYS, centre_by_hotkey
from tools.crusader.look.stats import camera_fields
from tools.crusader.results import answer
from tools.crusader.siting.lots import lots_of
from tools.crusader.targets.anchors import ANCHORS, anchor_field, find_anchor, not_found
from tools.crusader.targets.target import pixel_fields
from tools.declaration import Tool, ToolError
from tools.fields import FieldError, field

MOST_VIEWS = 8
REDRAW_MS = 700  # for the zoom to ease out
_GO_ON = "Repeat this call to go further. The camera cannot reach the very edge of the map."


async def _look_running(desk: CastleDesk) -> Content:
    await desk.controls.run()  # a paused screen has a banner across its middle
    return await desk.look()


@attrs.frozen
class CenterOn(Tool[CastleDesk]):
    """Centre the view on a landmark, and observe. One action."""

    name: ClassVar[str] = "center_on"
    acts: ClassVar[bool] = True
    target: str = anchor_field()

    async def run(self, desk: CastleDesk) -> Content:
        reading = await desk.hands.read()
        if reading is None:
            return answer(status="failed", anchor=self.target, remedy=results.UNREADABLE)
        if reading.camera is None:
            return await self._without_camera(desk, reading)
        anchors = await find_anchor(desk, reading, self.target)
        if not anchors:
            return answer(**not_found(self.target))
        place = await view.locate(desk.hands, anchors[0].middle)
        camera = await view.travel(desk.hands, place, place.centred_by)
        if place.centred_by(reading.camera):
            status = "already_centred"
        else:
            status = "centred" if camera and place.shown_by(camera) else "failed"
        told = answer(
            status=status,
            anchor=self.target,
            tile=place.tile._asdict(),
            camera=camera_fields(camera),
            remedy=_GO_ON if status == "failed" else None,
        )
        return told + await desk.look()

    async def _without_camera(self, desk: CastleDesk, reading: Reading) -> Content:
        kind = ANCHORS[self.target]
        if kind is None or (kind.button and reading.structures and not lots_of(reading, kind)):
            return answer(**not_found(self.target))
        if kind in HOTKEYS and await centre_by_hotkey(desk.hands, kind):
            note = "Done by hotkey. The camera cannot be read, so check the screenshot."
            return answer(status="centred", anchor=self.target, note=note) + await desk.look()
        return answer(status="failed", anchor=self.target, remedy=results.UNREADABLE)


@attrs.frozen
class GoToTile(Tool[CastleDesk]):
    """Centre the view on a tile, and observe. Send tile_x and tile_y, or the same as x and y: here
    those are never pixels. One action."""

    name: ClassVar[str] = "go_to_tile"
    unpauses: ClassVar[bool] = False
    acts: ClassVar[bool] = True
    tile_x: int | None = field(default=None, least=1, most=GRID - 1)
    tile_y: int | None = field(default=None, least=1, most=GRID - 1)
    x: int | None = field(default=None, least=1, most=GRID - 1)
    y: int | None = field(default=None, least=1, most=GRID - 1)

    def __attrs_post_init__(self) -> None:
        self._tile()  # refused here, a bad pair costs no action

    def _tile(self) -> Tile:
        match list({(self.tile_x, self.tile_y), (self.x, self.y)} - {(None, None)}):
            case [(int(x), int(y))]:
                return Tile(x, y)
        raise FieldError("Send one whole pair: tile_x and tile_y, or x and y.")

    async def run(self, desk: CastleDesk) -> Content:
        place = await view.locate(desk.hands, self._tile())
        camera = await view.travel(desk.hands, place, place.centred_by)
        pixel = pixel_fields(camera, place.tile, place.height)
        remedy = None
        if camera is None:
            status, remedy = "no_camera", "Use navigate_minimap, or repeat this call."
        elif place.centred_by(camera):
            status = "arrived"
        else:
            status, remedy = ("in_view", None) if pixel else ("stopped_short", _GO_ON)
        told = answer(status=status, targetPixel=pixel or None, remedy=remedy)
        return told + await _look_running(desk)


@attrs.frozen
class NavigateMinimap(Tool[CastleDesk]):
    """Click the minimap of the latest screenshot, and observe. The minimap shows only the land
    round the view. One action."""

    name: ClassVar[str] = "navigate_minimap"
    unpauses: ClassVar[bool] = False
    x: float = field("0 is its left edge, 1 its right.", least=0, most=1)
    y: float = field("0 is its top, 1 its bottom.", least=0, most=1)

    async def run(self, desk: CastleDesk) -> Content:
        await desk.usable_shot()
        desk.turn.spend_action()
        reading = await desk.hands.clear()
        await desk.hands.click(view.minimap_point(self.x, self.y))
        await view.settle(desk.hands, reading.camera if reading else None)
        return await _look_running(desk)


def _view_name(name: str) -> str:
    return name.strip().lower()


@attrs.frozen
class SaveView(Tool[CastleDesk]):
    """Save the view under a name, for go_to_view. Eight names; reusing one overwrites it. No
    action."""

    name: ClassVar[str] = "save_view"
    _name: str = field(least=1, most=24, pattern=r"^[A-Za-z0-9 _-]+$")

    async def run(self, desk: CastleDesk) -> Content:
        name = _view_name(self._name)
        if not name:
            raise ToolError("The name is blank.", remedy="Give it a letter or a digit.")
        if name not in desk.views and len(desk.views) == MOST_VIEWS:
            raise ToolError(
                f"All {MOST_VIEWS} views are taken.",
                remedy=f"Reuse one of: {', '.join(desk.views)}.",
            )
        reading = await desk.hands.read()
        desk.views[name] = camera = reading.camera if reading else None
        await view.bookmark(desk.hands, _slot(desk, name))
        return answer(saved=name, camera=camera_fields(camera), views=list(desk.views))


@attrs.frozen
class GoToView(Tool[CastleDesk]):
    """Return to a saved view, and observe. One action."""

    name: ClassVar[str] = "go_to_view"
    _name: str = field(least=1, most=24)

    async def run(self, desk: CastleDesk) -> Content:
        name = _view_name(self._name)
        if name not in desk.views:
            raise ToolError(
                f"No view has that name. Saved: {', '.join(desk.views) or 'none'}.",
                remedy="Choose a saved one, or call save_view first.",
            )
        desk.turn.spend_action()
        camera = desk.views[name]
        await view.recall(desk.hands, _slot(desk, name), camera.centre if camera else None)
        return await desk.look()


def _slot(desk: CastleDesk, name: str) -> int:
    return list(desk.views).index(name) + 1


async def show_whole_town(desk: CastleDesk) -> None:
    """Bring the paused game to the keep, zoomed right out."""
    hands = desk.hands
    reading = await hands.clear()
    if keeps := lots_of(reading, KEEP) if reading else []:
        place = await view.locate(hands, keeps[0].middle)
        await view.travel(hands, place, place.centred_by)
    for _ in ZOOMS:
        reading = await hands.read()
        if reading and reading.camera and reading.camera.zoom <= ZOOMS[-1]:
            break
        await hands.press(Hotkey.ZOOM_OUT)
        if not await view.settle(hands, reading.camera if reading else None):
            break
    await desk.controls.hold(REDRAW_MS)
