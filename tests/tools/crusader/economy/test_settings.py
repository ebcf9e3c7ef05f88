import pytest

from scorer.goods import Good
from scorer.reading import Rations
from tests.support.castle import at, castle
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


async def test_a_workshop_is_switched_once():
    async with castle() as town:
        smith = town.put("Blacksmith's Workshop", (80, 30))
        result = await town.call("set_workshop", product="maces", **at(smith))
        assert (result["status"], result["next"]) == ("set", "maces")
        assert town.reading.structures[-1].making_next is Good.MACES
        assert (await town.call("set_workshop", product="mace", **at(smith)))["status"] == "already"


async def test_the_wrong_building_is_named():
    async with castle() as town:
        for name, corner, status in (
            ("Fletchers' Workshop", (80, 30), "wrong_workshop"),
            ("Bakery", (80, 50), "not_a_workshop"),
        ):
            result = await town.call("set_workshop", product="pikes", **at(town.put(name, corner)))
            assert (result["status"], result["workshop"]) == (status, name)
            assert "Poleturner" in result["remedy"]


async def test_a_miss_names_the_nearest_workshops():
    async with castle() as town:
        for corner in ((20, 30), (80, 30)):
            town.put("Fletchers' Workshop", corner)
        result = await town.call("set_workshop", product="crossbows", **at((76, 32)))
        assert result["status"] == "not_a_workshop"
        assert result["remedy"].endswith("(82, 32), (22, 32).")
