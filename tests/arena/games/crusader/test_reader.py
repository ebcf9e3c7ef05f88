"""The reader against the stand-in's memory."""

import itertools
import random

import attrs
import numpy as np
import pytest
import trio

from actors.game import Unavailable
from arena.games.crusader.memory.reader import Multiplayer, State
from arena.games.crusader.memory.space import Unreadable
from scorer.reading import Tile
from tests.standin import managed, modules
from tests.standin.desktop import ENGINE_BASE, MONO_BASE, reader_of
from tests.standin.installation import SAVES
from tests.support.big_town import laid_out
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import HOVEL, KEEP
from tools.crusader.facts.ground import free
from tools.crusader.facts.tiles import Area, Cover, Ground
from tools.inputs import LEFT, Button, Key, Move


@pytest.fixture
async def reader(desktop):
    desktop.start_map()
    return reader_of(desktop)


def read(reader):
    return reader.read(trio.current_time())


def own_reading(desktop):
    reading = desktop.catch_up().reading()
    return attrs.evolve(
        reading, factors={name: raw for name, raw in reading.factors.items() if raw}
    )


async def click(desktop, point):
    for event in (Move(*point), Button(LEFT, True), Button(LEFT, False)):
        desktop.catch_up().send(event)
        await trio.sleep(0.4)


@pytest.mark.parametrize("save", SAVES)
async def test_a_reading_is_the_games_own_from_the_first_tick_on(mock_time, desktop, save):
    desktop.start_map(save)
    reader = reader_of(desktop)
    for seconds in (0, 5, 200):
        await trio.sleep(seconds)
        assert read(reader).reading == own_reading(desktop)


async def test_a_town_of_five_hundred_buildings_is_read_whole(mock_time, desktop):
    desktop.start_map("The Sinkhole start")
    desktop.game.town._economy = laid_out()
    await trio.sleep(100)
    reading = read(reader_of(desktop)).reading
    assert reading == own_reading(desktop)
    assert len(reading.structures) > 500 and any(one.making for one in reading.structures)


async def test_the_open_panel_the_hand_and_a_refusal_are_read(mock_time, desktop, reader):
    desktop.game.send(Key("h", True))
    await trio.sleep(1)
    assert read(reader).reading.panel.type == KEEP.type
    desktop.start_map()
    reader = reader_of(desktop)
    for point in (layout.centre(layout.TABS[HOVEL.button.tray]), HOVEL.button.click, (500, 500)):
        await click(desktop, point)
    reading = read(reader).reading
    assert reading == own_reading(desktop) and reading.placing == 54


async def test_a_refusal_counts_only_while_the_engine_and_the_panel_agree(
    mock_time, desktop, reader
):
    game = desktop.game
    refused = attrs.evolve(game.reading(), messages=("Wood needed",))
    game.objects.publish(refused, tick=1, paused=True, owed={})
    assert read(reader).reading.messages == ("Wood needed",)
    view = game.objects.roots["CrusaderDE.MainViewModel"][0]
    view.set_static(_rolloverBuilding_TooltipVis=True)
    assert read(reader).reading.messages == ()
    view.set_static(_rolloverBuilding_TooltipVis=False)
    game.publish()  # the panel keeps its old text
    assert read(reader).reading.messages == ()


async def test_a_message_counts_while_it_is_shown_and_is_cut_to_length(mock_time, desktop, reader):
    show = {"_OST_Keep_Message_Text": " Bandits! ", "_OST_Feedback_1_Text": "城" * 5000}
    desktop.game.objects.set("CrusaderDE.MainViewModel", **show)
    assert read(reader).reading.messages == ()
    desktop.game.objects.set(
        "CrusaderDE.MainViewModel", _OST_Keep_Message_Vis=True, _OST_Feedback_1_Vis=True
    )
    assert read(reader).reading.messages == ("Bandits!", "城" * 2048)


async def test_church_and_cathedral_count_toward_religion(mock_time, desktop, reader):
    desktop.game.publish(religion_popularity=50, church_adjustment=75, wolves_popularity=-25)
    factors = read(reader).reading.factors
    assert (factors["religion"], factors["wolves"]) == (125, -25)


async def test_buildings_that_are_gone_or_not_the_players_are_left_out(mock_time, desktop, reader):
    before, tables = read(reader).reading.structures, desktop.game.tables
    tables.record(900, 1, managed.PLAYER + 1, (400, 400), 4)
    tables.record(901, 55, managed.PLAYER, (400, 400), 1)
    tables.put(tables.record(902, 1, managed.PLAYER, (400, 400), 4) + 0x12C, "h", 3)
    tables.record(3999, 1, managed.PLAYER, (400, 400), 4)
    assert [one.id for one in read(reader).reading.structures[len(before) :]] == [3999]


@pytest.mark.parametrize(
    "root, values",
    [
        ("GameData", {"_app_mode": 10}),
        ("GameData", {"_app_mode": 16}),
        ("GameData", {"_lastGameState": 0}),
        ("Director", {"engineRunning": False}),
        ("EditorDirector", {"gameLocalPlayerID": 0}),
        ("CrusaderDE.MainViewModel", {"IsMapEditorMode": True}),
        (None, {"spectatorMode": 1}),
        (None, {"popularity": 101}),
        (None, {"resources": 0}),
    ],
)
async def test_only_a_map_in_play_gives_a_reading(mock_time, desktop, reader, root, values):
    assert isinstance(read(reader), State)
    if root:
        desktop.game.objects.set(root, **values)
    else:
        desktop.game.publish(**values)
    assert isinstance(read(reader), Unavailable)


async def test_either_sign_of_multiplayer_is_enough_and_a_skirmish_is_none(
    mock_time, desktop, reader
):
    game = desktop.game
    for multiplayer, mode in ((True, 0), (False, 1)):
        game.faults.multiplayer, game.faults.network_mode = multiplayer, mode
        game.publish()
        with pytest.raises(Multiplayer):
            read(reader)
    game.faults.network_mode = 99
    game.publish()
    assert isinstance(read(reader), State)


@pytest.mark.parametrize(
    "root, values",
    [("GameMap", {"currentRotation": 3}), ("PerfectPixelWithZoom", {"pixelsPerUnitScale": np.nan})],
)
async def test_a_camera_that_cannot_be_used_voids_nothing_else(
    mock_time, desktop, reader, root, values
):
    desktop.game.objects.set(root, **values)
    assert read(reader).reading == attrs.evolve(own_reading(desktop), camera=None)


async def test_a_state_that_is_replaced_and_reused_in_mid_read_is_never_mixed(
    mock_time, desktop, reader
):
    game, dice, versions = desktop.game, random.Random(1), itertools.count(1)

    def tear():
        """Every figure of a state is its version, and the old state's place is written over."""
        if dice.random() < 0.012:
            old, version = game.objects.state, next(versions)
            reading = attrs.evolve(game.reading(), gold=version, goods={"stone": version})
            game.objects.publish(reading, tick=version, paused=True, owed={})
            game.objects.runtime.fill_array(old + 0x200, "i", [777_777] * 25)

    game.objects.publish(game.reading(), tick=0, paused=True, owed={})
    desktop.before_read = tear
    states = [state for _ in range(400) if isinstance(state := read(reader), State)]
    assert len(states) > 350 and next(versions) > 200
    for reading in (state.reading for state in states):
        assert reading.tick == reading.gold == reading.goods.get("stone", 0)


async def test_a_game_that_stops_publishing_is_unavailable_within_the_second(
    mock_time, desktop, reader
):
    read(reader)
    desktop.game.faults.stalled = True
    await trio.sleep(1.1)
    assert "stopped publishing" in read(reader).reason
    desktop.game.faults.stalled = False
    await trio.sleep(0.1)
    assert read(reader).reading == own_reading(desktop)


async def test_an_old_pause_is_not_believed_once_the_engine_has_moved_on(
    mock_time, desktop, reader
):
    desktop.game.send(Key("k", True))
    await trio.sleep(1)
    desktop.catch_up().faults.stalled = True
    for _ in range(3):
        assert read(reader).paused
        await trio.sleep(1)
    desktop.catch_up().send(Key("k", True))
    await trio.sleep(1.1)
    assert isinstance(read(reader), Unavailable)


def count_reads(desktop):
    reads = itertools.count()
    desktop.before_read = lambda: next(reads)
    return reads


@pytest.mark.parametrize("seed", range(10))
async def test_random_bytes_give_no_reading_and_no_long_search(mock_time, desktop, reader, seed):
    noise = np.random.default_rng(seed).bytes(4 << 20)
    desktop.memory[MONO_BASE][modules.ASSEMBLY_LIST : modules.ASSEMBLY_LIST + len(noise)] = noise
    if seed % 2:
        desktop.memory[ENGINE_BASE][0x64CCBB0 : 0x64CCBB0 + len(noise)] = noise
    reads = count_reads(desktop)
    assert isinstance(read(reader), Unavailable)
    with pytest.raises(Unreadable):
        reader_of(desktop)
    assert next(reads) < 200


@pytest.mark.parametrize("seed", range(10))
async def test_random_pointers_into_the_heap_give_no_reading_either(
    mock_time, desktop, reader, seed
):
    """Unlike random bytes, these can all be followed, and in circles."""
    words = np.random.default_rng(seed).integers(
        0x3000, 0x8000, 0x2000, dtype=np.uint64
    ) & ~np.uint64(7)
    desktop.memory[MONO_BASE][0x2000:0x12000] = (words + np.uint64(MONO_BASE)).tobytes()
    reads = count_reads(desktop)
    assert isinstance(read(reader), Unavailable)
    with pytest.raises(Unreadable):
        reader_of(desktop)
    assert next(reads) < 10_000


async def test_classes_that_come_with_the_map_are_found_later(mock_time, desktop):
    desktop.launch()
    reader = reader_of(desktop)
    assert "not used it yet" in reader.managed.faults["GameMap"]
    assert read(reader) == Unavailable("no map is loaded")
    desktop.game.load(desktop.installed.saves / "The Sinkhole start.sav")
    reader.managed.bind()
    assert read(reader).reading.gold == 2000


@pytest.mark.parametrize("save", SAVES)
async def test_the_tile_map_is_the_games_own(mock_time, desktop, save):
    desktop.start_map(save)
    reader, own = reader_of(desktop), desktop.game.town.survey()
    tiles = reader.survey(None, read(reader))
    assert (tiles.extent, tiles.signposts) == (own.extent, own.signposts)
    assert tiles.signpost_reach == own.signpost_reach
    assert (tiles.ground != Ground.VOID).sum() == (own.ground != Ground.VOID).sum()
    tiles = reader.survey(own.area, read(reader))
    land = own.ground != Ground.VOID
    for layer in ("ground", "structure"):
        assert np.array_equal(getattr(tiles, layer), getattr(own, layer))
    assert np.array_equal(tiles.height[land], own.height[land])
    # The engine's layers do not tell a cactus from a bush.
    assert np.array_equal(tiles.cover, np.where(own.cover == Cover.CACTUS, Cover.BUSH, own.cover))
    assert np.array_equal(free(tiles), free(own))


async def test_tiles_outside_the_diamond_are_not_borrowed_from_another_row(
    mock_time, desktop, reader
):
    desktop.game.tables.layer("logic")[:] = 0x8000
    np.frombuffer(desktop.memory[ENGINE_BASE], "u1", 640_000, 0x3A11EA4)[:] = 1
    tiles = reader.survey(Area(Tile(396, -5), Tile(404, 2)), read(reader))
    assert (tiles.ground != Ground.VOID).astype(int).tolist() == [
        [0, 0, 0, 1, 1, 0, 0, 0],
        [0, 0, 1, 1, 1, 1, 0, 0],
    ]


async def test_the_row_table_proves_the_build_and_is_found_if_it_has_moved(
    mock_time, desktop, reader
):
    reader.engine.check_rows()
    desktop.memory[ENGINE_BASE].move(0x402FF2C - 0x2070, 0x402FF2C, 9600)
    with pytest.raises(Unreadable, match=r"engine\.rows"):
        reader.engine.check_rows()
    assert reader.engine.find_rows() == 0x402FF2C - 0x2070
