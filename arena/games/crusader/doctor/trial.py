"""For `arena doctor`: a few moves with the real clock and tools, in a game that is thrown away."""

import contextlib
from functools import partial

import attrs
import trio

from actors.endings import Ended
from actors.findings import Finding, Tell
from actors.game import Game
from actors.journal.address import Journal
from actors.mailbox import running, serve
from actors.player.controls import GameControls
from actors.stage import open_stage
from arena.games.crusader import start
from arena.games.crusader.attach import lost
from arena.games.crusader.device import CrusaderDevice
from arena.games.crusader.settings import CrusaderSettings
from scorer.goods import Good
from scorer.reading import TICKS_PER_REAL_SECOND, Reading
from tools.content import Text
from tools.crusader import kit
from tools.crusader.build.near import PlaceNear
from tools.crusader.facts.catalogue import HOVEL, KEEP, kind_of
from tools.crusader.facts.ground import free
from tools.crusader.facts.tiles import Survey
from tools.crusader.hands import view
from tools.desk import Turn
from tools.fields import parse
from tools.notes import Notes

SPEED_SLACK = 3
CAMERA_TRIP = 12  # tiles
DELIVERY_TICKS = 1200
REPORT = "Report this with `arena doctor --report`."


async def try_playing(
    game: Game[Reading], device: CrusaderDevice, settings: CrusaderSettings, tell: Tell
) -> None:
    async def forget(entry: object) -> None:
        """Nothing is kept of this game."""

    game = attrs.evolve(game, open=lambda *_: contextlib.nullcontext(device), budget_ticks=100_000)
    subject = "pause"
    async with (
        trio.open_nursery() as nursery,
        running(nursery, "journal", partial(serve, handle=forget), inbox_size=256) as journal,
    ):
        try:
            async with open_stage(nursery, game, Journal(journal)) as (controls, _):
                tell(_scale(device, settings))
                desk = kit.CastleDesk(controls, Turn(game.rules, 0), Notes())
                tell(Finding(subject, True, await _pause(controls)))
                for subject, check in _CHECKS.items():
                    tell(Finding(subject, True, await check(desk)))
        except Ended as ended:
            tell(Finding(subject, False, str(ended)))


def _scale(device: CrusaderDevice, settings: CrusaderSettings) -> Finding:
    assert device.first_pause is not None
    if why := start.off_scale(device.first_pause.reading, device.first_pause.gold_owed, settings):
        remedy = "Make it again as docs/crusader.md describes."
        return Finding("start", False, f"An episode would have no score, as {why} {remedy}")
    return Finding("start", True, "The save matches the benchmark's start, so it is on the scale.")


async def _pause(controls: GameControls[Reading]) -> str:
    await controls.run()
    await controls.pause()
    tick = controls.now.tick
    await controls.hold(1000)
    if controls.now.tick != tick:
        raise lost(f"The game ran on for {controls.now.tick - tick} ticks while paused. {REPORT}")
    return "The pause key stops and starts the game."


async def _speed(desk: kit.CastleDesk) -> str:
    controls, rate = desk.controls, 0.0
    await controls.run()
    for _ in range(3):  # the game stutters while it loads its pictures
        began = controls.now
        await controls.hold(2000)
        rate = 1000 * (controls.now.tick - began.tick) / (controls.now.ms - began.ms)
        if abs(rate - TICKS_PER_REAL_SECOND) <= SPEED_SLACK:
            return f"The game runs {rate:.0f} ticks a second."
    raise lost(f"The game runs {rate:.0f} ticks a second, not 40. Close other programs.")


async def _tiles(desk: kit.CastleDesk) -> str:
    reading, tiles = await _reading(desk), await desk.controls.probe(Survey())
    if tiles is None:
        raise lost(f"The tile map cannot be read. {REPORT}")
    for structure in reading.structures:
        if structure.corner not in tiles.area or not tiles.structure[tiles.index(structure.corner)]:
            raise lost(f"The tile map has no building where record {structure.id} stands. {REPORT}")
    if not (room := int(free(tiles).sum())):
        raise lost(f"The tile map has no free land. {REPORT}")
    return f"It shows every building, and {room:,} free tiles."


async def _camera(desk: kit.CastleDesk) -> str:
    keep = next((s for s in (await _reading(desk)).structures if kind_of(s.type) is KEEP), None)
    if keep is None:
        raise lost(f"The building table has no keep. {REPORT}")
    target = keep.corner._replace(x=keep.corner.x + CAMERA_TRIP)
    place = await view.locate(desk.hands, target)
    await view.travel(desk.hands, place, place.centred_by)
    camera = (await _reading(desk)).camera
    if camera is None or not place.centred_by(camera):
        raise lost("A click on the minimap went astray. Set the minimap's zoom to its default.")
    return "A click on the minimap takes the camera to the tile asked for."


async def _placement(desk: kit.CastleDesk) -> str:
    def hovels(reading: Reading) -> int:
        return sum(structure.type == HOVEL.type for structure in reading.structures)

    await desk.controls.wait(DELIVERY_TICKS, lambda now: now.stock(Good.WOOD) >= HOVEL.wood)
    before = hovels(await _reading(desk))
    said = await parse(PlaceNear, {"building": HOVEL.name, "anchor": "keep"}).run(desk)
    if hovels(await _reading(desk)) != before + 1:
        answer = " ".join(part.text for part in said if isinstance(part, Text))
        raise lost(f"No hovel was built. The tool said: {answer} {REPORT}")
    return "A hovel was built through the menu."


async def _reading(desk: kit.CastleDesk) -> Reading:
    if reading := await desk.hands.read():
        return reading
    raise lost(f"The game cannot be read. {REPORT}")


_CHECKS = {"speed": _speed, "tile map": _tiles, "camera": _camera, "placement": _placement}
