"""Putting the pointer on a tile, by asking the game which tile it has under the pointer."""

import attrs

from scorer.reading import Camera, Reading, Tile
from tools.crusader.facts.layout import Point
from tools.crusader.facts.projection import to_pixel
from tools.crusader.facts.tiles import apart
from tools.crusader.hands.hands import HOVER_MS, Hands
from tools.crusader.hands.view import Place, in_world

MOST_MOVES = 3
MOST_SLIP = 3  # tiles
PICTURE_REACH = 16  # tiles; with nothing in hand, the pointer takes a tall building in front


@attrs.frozen
class Aim:
    point: Point
    under: Tile | None  # None if the game does not say
    reading: Reading  # the last one before the click


async def hover(
    hands: Hands, point: Point, expected: Tile, before: Reading, reach: int = MOST_SLIP
) -> Aim:
    """Move the pointer, and wait for a reading that has followed it."""

    def followed(reading: Reading) -> bool:
        under = reading.pointer_tile
        if under is None or under == expected:
            return under is not None
        return under != before.pointer_tile and apart(under, expected) <= reach

    await hands.move(point)
    reading = await hands.see(followed, HOVER_MS) or await hands.controls.read()
    return Aim(point, reading.pointer_tile if reading else None, reading or before)


async def aim(hands: Hands, place: Place, camera: Camera, before: Reading) -> Aim:
    """Shift the pointer until the game agrees that it is on the tile, or it stops following."""
    tile = place.tile
    dx, dy = hands.slip[1:] if hands.slip and hands.slip[0] == camera else (0, 0)
    aimed = Aim(place.pixel(camera), None, before)
    for _ in range(MOST_MOVES):
        x, y = to_pixel(camera, tile.x + dx, tile.y + dy, place.height)
        point = round(x), round(y)
        if not in_world(point):
            break
        last, aimed = aimed, await hover(hands, point, tile, aimed.reading)
        if aimed.under == tile:
            hands.slip = camera, dx, dy
        if aimed.under is None or aimed.under in (tile, last.under):
            break
        dx, dy = dx + tile.x - aimed.under.x, dy + tile.y - aimed.under.y
        if max(abs(dx), abs(dy)) > MOST_SLIP:
            break
    return aimed
