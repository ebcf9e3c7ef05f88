import pytest

from scorer.goods import Good
from scorer.reading import Mode
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts import layout, messages
from tools.crusader.facts.catalogue import GRANARY, KEEP, MARKETPLACE
from tools.crusader.facts.layout import Stall, Tray


def open_ware(hands, good):
    stall, at = layout.WARES[good]
    hands.dismiss()
    hands.press("m")
    hands.click(layout.STALLS[stall])
    hands.click(at)


def test_a_hotkey_opens_the_panel_and_a_second_press_centres_the_view(hands):
    hands.press("g", then=0)
    assert hands.ms_until(lambda reading: reading.panel) == 400
    assert (hands.reading.panel.type, hands.centre) == (GRANARY.type, hands.home)
    hands.press("g")
    assert hands.centre == GRANARY.middle(hands.start.granary)
    hands.dismiss()
    assert hands.reading.panel is None


@pytest.mark.parametrize("key", ["m", "u", "b"])
def test_a_hotkey_does_nothing_without_its_building(hands, key):
    hands.press(key)
    hands.press(key)
    assert (hands.reading.panel, hands.centre) == (None, hands.home)


def test_a_clicked_building_opens_its_panel_late_and_bare_ground_closes_it(hands):
    hands.click(hands.pixel(hands.home), then=0)
    assert hands.ms_until(lambda reading: reading.panel) == 600
    assert hands.reading.panel.id == hands.owned(KEEP)[0].id
    hands.click((200, 300))
    assert hands.reading.panel is None


def test_each_of_the_first_buildings_has_a_panel(hands):
    hands.press("space")
    for building in hands.reading.structures:
        if kinds.kind_of(building.type):
            hands.travel(building.corner)
            hands.click(hands.pixel(building.corner))
            assert hands.reading.panel.type == building.type
            hands.dismiss()


def test_the_paths_between_the_piles_open_the_stockpile(hands):
    hands.press("space")
    hands.click(hands.pixel(kinds.STOCKPILE.middle(hands.start.stockpiles[0])))
    assert hands.reading.panel.type == kinds.STOCKPILE.type


def test_a_panel_empties_the_hand_and_covers_the_menu(hands):
    hands.take(kinds.HOVEL)
    hands.press("g")
    for at in (kinds.HOVEL.button.click, layout.centre(layout.TABS[Tray.FARM]), layout.DEMOLISH):
        hands.click(at)
    assert (hands.reading.mode, hands.scene.tray) == (Mode.NONE, Tray.TOWN)


def test_no_panel_opens_or_answers_while_paused(hands):
    hands.press("p")
    hands.press("h")
    hands.click(hands.pixel(hands.home))
    assert hands.reading.panel is None
    for key in "php":
        hands.press(key)
    hands.click(layout.TAX_UP)
    assert (hands.reading.panel.type, hands.reading.tax_level) == (KEEP.type, 3)


def test_tax_moves_one_level_a_click_and_stops_at_the_ends(hands):
    hands.press("h")
    levels = []
    for at in [layout.TAX_DOWN] * 4 + [layout.TAX_UP] * 12:
        hands.click(at, then=35)
        levels.append(hands.reading.tax_level)
    assert levels == [2, 1, 0, 0, *range(1, 12), 11]


def test_one_click_sets_any_ration(hands):
    hands.press("g")
    for rations, at in layout.RATIONS.items():
        hands.click(at)
        assert hands.reading.rations is rations


def test_the_market_leads_to_every_good_and_reopens_on_its_first_page(hands):
    hands.build(MARKETPLACE)
    for good, (stall, _) in layout.WARES.items():
        open_ware(hands, good)
        assert (hands.scene.stall, hands.scene.ware) == (stall, good)
    hands.dismiss()
    hands.press("m")
    assert (hands.scene.stall, hands.scene.ware) == (None, None)


def test_a_market_page_turns_after_a_moment(hands):
    hands.build(MARKETPLACE)
    hands.press("m")
    hands.click(layout.STALLS[Stall.RAW], then=149)
    assert hands.scene.stall is None
    hands.wait(1)
    assert hands.scene.stall is Stall.RAW


def test_every_trade_click_lands_late_even_after_the_panel_has_closed(hands):
    hands.build(MARKETPLACE)
    open_ware(hands, Good.STONE)
    hands.click(layout.SELL, then=0)
    assert hands.ms_until(lambda reading: reading.stock(Good.STONE) == 15) == 450
    for _ in range(3):
        hands.click(layout.BUY, then=0)
    hands.dismiss()
    assert (hands.reading.stock(Good.STONE), hands.reading.gold) == (30, 2000 + 35 - 210)


def test_a_refused_trade_says_why(hands):
    hands.build(MARKETPLACE)
    hands.build(kinds.ARMORY)
    open_ware(hands, Good.SPEARS)
    for _ in range(11):
        hands.click(layout.BUY)
    assert hands.reading.stock(Good.SPEARS) == 50
    assert hands.reading.messages == (messages.ARMORY_FULL,)


@pytest.mark.parametrize("kind", [kinds.FLETCHER, kinds.POLETURNER, kinds.BLACKSMITH])
def test_a_workshop_panel_chooses_the_next_product(hands, kind):
    hands.click(hands.pixel(kind.middle(hands.build(kind).corner)))
    for choice in (1, 0):
        hands.click(layout.PRODUCTS[choice])
        assert hands.owned(kind)[0].making_next is kind.products[choice]
