import pytest

from scorer.goods import Good, Store
from scorer.reading import Mode, Tile
from tests.support.hands import Hands
from tests.support.military import MILITARY
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts import layout, messages
from tools.crusader.facts.catalogue import HOVEL, MENU
from tools.crusader.facts.ground import Verdict
from tools.crusader.facts.layout import Tray
from tools.inputs import LEFT, RIGHT, Button

TOWN_TAB = layout.centre(layout.TABS[Tray.TOWN])


def test_every_button_puts_its_own_building_in_hand(hands):
    for kind in MENU:
        hands.take(kind)
        assert hands.scene.hovered == kind
        hands.point((960, 300))
        assert hands.reading.mode is Mode.PLACING
        assert hands.reading.placing in kind.button.items
        assert hands.scene.ghost.kind == kind


def test_military_buttons_do_nothing(hands):
    hands.open_tray(Tray.CASTLE)
    for at in MILITARY.values():
        hands.click(at)
        assert (hands.reading.mode, hands.scene.tray) == (Mode.NONE, Tray.CASTLE)


@pytest.mark.parametrize(("after_ms", "mode"), [(599, Mode.NONE), (600, Mode.PLACING)])
def test_a_new_tray_drops_clicks_while_it_fades_in(hands, after_ms, mode):
    hands.click(TOWN_TAB, then=after_ms - 50)
    assert 0 < hands.scene.tray_shown < 100
    hands.click(HOVEL.button.click)
    assert hands.reading.mode is mode


def test_the_open_tab_does_not_fade_again(hands):
    hands.open_tray(Tray.TOWN)
    hands.click(TOWN_TAB, then=0)
    assert hands.scene.tray_shown == 100


def test_the_tray_stays_on_a_subpage_until_its_tab_is_clicked(hands):
    hands.take(kinds.MAYPOLE)
    hands.dismiss()
    assert hands.scene.tray is Tray.GOOD_THINGS
    hands.click(TOWN_TAB, then=0)
    assert (hands.scene.tray, hands.scene.tray_shown) == (Tray.TOWN, 0)


def test_taking_placing_and_dismissing_each_take_their_time(hands):
    hands.open_tray(Tray.TOWN)
    hands.click(HOVEL.button.click, then=0)
    assert hands.ms_until(lambda reading: reading.mode is Mode.PLACING) == 750
    hands.click(hands.pixel(hands.site(HOVEL)), then=0)
    assert hands.ms_until(lambda reading: reading.housing == 18) == 35
    assert hands.reading.mode is Mode.PLACING
    hands.dismiss(then=0)
    assert hands.ms_until(lambda reading: reading.mode is Mode.NONE) == 400


def test_a_dismissal_calls_off_a_selection_on_its_way_but_not_a_later_one(hands):
    hands.open_tray(Tray.TOWN)
    hands.click(HOVEL.button.click, then=0)
    hands.dismiss()
    assert hands.reading.mode is Mode.NONE
    hands.dismiss(then=0)
    hands.click(HOVEL.button.click)
    assert hands.reading.mode is Mode.PLACING


@pytest.mark.timeout(60)  # looking at every waiting order for each would take several minutes
def test_a_flood_of_dismissals_in_one_instant_calls_off_each_selection(hands):
    hands.open_tray(Tray.TOWN)
    hands.point(HOVEL.button.click)
    for button in (LEFT, RIGHT, RIGHT, RIGHT) * 25_000:
        hands.town.send(Button(button, True))
    hands.wait()
    assert hands.reading.mode is Mode.NONE


@pytest.mark.parametrize(("kind", "back"), [(kinds.WOODCUTTER, 1), (HOVEL, 2), (kinds.CHAPEL, 3)])
def test_a_building_is_anchored_on_the_clicked_tile(hands, kind, back):
    tile = hands.site(kind)
    hands.take(kind)
    hands.point(hands.pixel(tile))
    ghost = hands.scene.ghost
    assert ghost.fits
    hands.click(hands.pixel(tile))
    assert hands.owned(kind)[0].corner == ghost.corner == Tile(tile.x - back, tile.y - back)
    assert not hands.scene.ghost.fits


def test_a_blocked_site_is_refused_without_a_word(hands):
    hands.take(HOVEL)
    hands.click(hands.pixel(hands.home))
    assert (hands.owned(HOVEL), hands.reading.messages) == ([], ())


def refuse_a_mine(hands):
    hands.take(kinds.IRON_MINE)
    hands.click(hands.pixel(hands.site(kinds.IRON_MINE, Verdict.NO_DEPOSIT)), then=35)


def test_a_refusal_shows_for_seven_seconds(hands):
    refuse_a_mine(hands)
    hands.wait(6999)
    assert hands.reading.messages == ("Iron mine must be built on Iron ore.",)
    hands.wait(1)
    assert hands.reading.messages == ()


def test_hovering_the_menu_hides_a_refusal_which_then_returns(hands):
    refuse_a_mine(hands)
    hands.point(kinds.QUARRY.button.click)
    assert hands.reading.messages == ()
    hands.point((960, 300))
    assert hands.reading.messages == ("Iron mine must be built on Iron ore.",)


def test_a_building_that_cannot_be_paid_for_is_taken_and_then_refused():
    hands = Hands("oasis")
    hands.take(kinds.CATHEDRAL)
    assert hands.reading.gold < kinds.CATHEDRAL.gold
    hands.click(hands.pixel(hands.site(kinds.CATHEDRAL)))
    assert hands.reading.messages == (messages.GOLD_NEEDED,)


@pytest.mark.parametrize("kind", [kinds.STOCKPILE, kinds.GRANARY])
def test_taking_a_store_jumps_to_the_first_and_a_bookmark_comes_back_with_it(hands, kind):
    hands.press("left", hold=500)
    away = hands.centre
    hands.press("ctrl", "alt", "9")
    hands.take(kind)
    assert hands.centre == kind.middle(hands.owned(kind)[0].corner)
    hands.press("alt", "9")
    assert hands.centre == away
    assert hands.reading.placing in kind.button.items


def test_taking_the_first_armory_leaves_the_view_alone(hands):
    hands.take(kinds.ARMORY)
    assert (hands.centre, hands.reading.mode) == (hands.home, Mode.PLACING)


def test_a_stockpile_that_touches_none_jumps_to_the_first(hands):
    hands.press("ctrl", "alt", "1")
    hands.take(kinds.STOCKPILE)
    hands.press("alt", "1")
    hands.click(hands.pixel(hands.site(kinds.STOCKPILE)))
    assert hands.reading.messages == (messages.NOT_ADJACENT[Store.STOCKPILE],)
    assert hands.centre == kinds.STOCKPILE.middle(hands.start.stockpiles[0])


def test_a_second_marketplace_only_shows_the_first(hands):
    market = hands.build(kinds.MARKETPLACE)
    hands.press("down", hold=500)
    hands.take(kinds.MARKETPLACE)
    assert hands.centre == kinds.MARKETPLACE.middle(market.corner)
    assert hands.reading.mode is Mode.NONE


def test_demolishing_needs_no_confirmation_and_spares_the_keep(hands):
    hovel = hands.build(HOVEL)
    wood = hands.reading.stock(Good.WOOD)
    hands.click(layout.DEMOLISH)
    assert hands.reading.mode is Mode.DEMOLISHING
    hands.click(hands.pixel(HOVEL.middle(hovel.corner)), then=0)
    assert hands.ms_until(lambda reading: reading.housing == 10) == 750
    assert hands.reading.stock(Good.WOOD) == wood + 3
    hands.click(hands.pixel(hands.home))
    assert hands.owned(kinds.KEEP)


def test_a_double_click_demolishes_one_building(hands):
    first, second = hands.build(HOVEL), hands.build(HOVEL)
    hands.click(layout.DEMOLISH)
    hands.press("space")
    for _ in range(2):
        hands.click(hands.pixel(HOVEL.middle(first.corner)), then=100)
    hands.wait()
    assert hands.owned(HOVEL) == [second]


def test_nothing_is_built_or_demolished_while_paused(hands):
    hovel = hands.build(HOVEL)
    before = hands.reading.structures
    hands.press("p")
    hands.take(HOVEL)
    hands.click(hands.pixel(hands.site(HOVEL)))
    hands.click(layout.DEMOLISH)
    hands.click(hands.pixel(HOVEL.middle(hovel.corner)))
    assert hands.reading.structures == before


def test_a_late_click_spares_a_new_building_that_has_taken_over_the_id(hands):
    hovel, site = hands.build(HOVEL), hands.site(kinds.WELL)
    doomed = hands.pixel(HOVEL.middle(hovel.corner))
    hands.click(layout.DEMOLISH)
    hands.click(kinds.WELL.button.click, then=0)
    hands.click(doomed, then=600)
    hands.click(doomed, then=200)
    hands.click(hands.pixel(site))
    assert [well.id for well in hands.owned(kinds.WELL)] == [hovel.id]
