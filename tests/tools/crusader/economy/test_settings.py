import pytest

from scorer.reading import Rations
from tests.support.castle import castle
from tools.inputs import Button, Key


@pytest.mark.parametrize("lag_ms", [0, 1400])
async def test_tax_goes_up_and_down_and_the_panel_is_closed_again(lag_ms):
    async with castle(lag_ms=lag_ms) as town:
        for before, level in ((3, 11), (11, 0), (0, 0)):
            result = await town.call("set_tax", level=level)
            assert (result["status"], result["from"]) == ("set", before)
            assert (town.reading.tax_level, town.reading.panel) == (level, None)
        assert (result["popularityFactor"], result["goldPerMonth"]) == (7, -10)


async def test_every_ration_can_be_set():
    async with castle() as town:
        for rations, points in zip(Rations, (-8, -4, 0, 4, 8), strict=True):
            result = await town.call("set_rations", rations=rations.upper())
            assert (town.reading.rations, result["popularityFactor"]) == (rations, points)


@pytest.mark.parametrize("lost", range(4))
async def test_one_lost_key_or_click_is_made_good(lost):
    async with castle() as town:
        town.device.loses = lambda event: (
            event in (Key("h", True), Button(1, True), Button(3, True))
            and len(town.device.presses) == lost + 1
        )
        assert (await town.call("set_tax", level=5))["status"] == "set"
        assert (town.reading.tax_level, town.reading.panel) == (5, None)


async def test_nothing_is_clicked_if_the_panel_never_opens():
    async with castle() as town:
        town.device.loses = lambda event: event == Key("g", True)
        assert (await town.call("set_rations", rations="none"))["status"] == "failed"
        assert town.device.presses == [Key("g", True)] * 2


async def test_a_setting_that_does_not_take_is_reported():
    async with castle() as town:
        town.device.loses = lambda event: event == Button(1, True)
        result = await town.call("set_tax", level=5)
        assert (result["status"], result["level"]) == ("not_set", 3)
