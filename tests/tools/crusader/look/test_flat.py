import pytest

from tests.support.castle import castle
from tools.content import Picture
from tools.inputs import Key


async def test_the_flat_picture_is_flat_and_the_view_is_restored():
    async with castle(draw=True) as town:
        content = (await town.turn(("flat_view", {}))).results[0].content
        flat, normal = (part for part in content if isinstance(part, Picture))
        assert (flat != normal, town.screen.flat) == (True, False)
        town.screen.flat = True  # as after a lost key
        await town.call("flat_view", restore=True)
        assert not town.screen.flat


@pytest.mark.parametrize(
    ("lost", "status"),
    [((), "ok"), ((1,), "not_restored"), ((2,), "not_restored"), ((1, 2), "unchanged")],
)
async def test_a_lost_flatten_key_shows_in_the_status(lost, status):
    async with castle(draw=True) as town:
        space = Key("space", True)
        town.device.loses = lambda e: e == space and town.device.sent.count(space) in lost
        assert (await town.call("flat_view"))["status"] == status
        assert town.screen.flat is (status == "not_restored")
