"""Sound memory with a few words made wrong, which reaches further into the reader than noise."""

import json
import random

import attrs
import pytest
import trio

from actors.game import Unavailable
from arena.games.crusader.build import load
from arena.games.crusader.memory.reader import Multiplayer, Reader, State
from arena.games.crusader.memory.space import Space, Unreadable
from tests.standin import managed, native
from tests.standin.desktop import ENGINE_BASE, MONO_BASE, reader_of
from tools.crusader import kit
from tools.crusader.facts.catalogue import HOVEL, kind_of
from tools.crusader.facts.ground import verdicts
from tools.crusader.facts.tiles import GRID, Area

MOST_READS, MOST_BYTES = 50_000, 50 << 20  # stand for time and memory, on any machine
NUMBERS = (0, 1, -1, 8, 0x7F, 0x7FFF, -0x8000, 19_999, 49_999, 2**31 - 1, -(2**31), 2**63 - 1)


@attrs.define
class Damaged:
    """The stand-in's memory, seen through some wrong bytes."""

    desktop: object
    wrong: dict = attrs.Factory(dict)  # by address
    reads: list = attrs.Factory(list)
    bytes_read: int = 0

    def read(self, address, size):
        self.reads.append((address, size))
        self.bytes_read += size
        assert size >= 0 and len(self.reads) <= MOST_READS and self.bytes_read <= MOST_BYTES
        raw = bytearray(self.desktop.read(address, size))
        for at, byte in self.wrong.items():
            if address <= at < address + size:
                raw[at - address] = byte
        return bytes(raw)


def look_at(memory, build, area):
    try:
        reader = Reader(Space(memory.read), build, MONO_BASE, ENGINE_BASE)
        reader.engine.check_addresses()
        reader.managed.bind()
        state = reader.read(0)
    except (Unreadable, Multiplayer):
        return None, None
    if isinstance(state, Unavailable):
        return None, None
    # A survey costs more than all the rest, and only the engine's memory can change it.
    engine_damaged = not memory.wrong or max(memory.wrong) >= ENGINE_BASE
    return state, reader.survey(area, state) if engine_damaged else None


def wrong_bytes(dice, reads):
    """Over something that the reader looks at: a number at a limit, a pointer, or noise."""
    address, size = dice.choice(reads)
    width = dice.choice((2, 4, 8))
    address += dice.randrange(0, size, width) if size else 0
    pointers = address, address - 8, address - 0x108, dice.choice(reads)[0]
    number = dice.choice((dice.choice(NUMBERS), dice.choice(pointers), dice.getrandbits(64)))
    return dict(enumerate((number % (1 << 8 * width)).to_bytes(width, "little"), address))


def assert_usable(state, tiles):
    json.dumps([kit.figures(state.reading), kit.report(state.reading)], allow_nan=False)
    for structure in (one for one in state.reading.structures if kind_of(one.type)):
        assert all(0 <= at < GRID for at in structure.corner) and structure.stored >= 0
    if tiles:
        verdicts(tiles, HOVEL)
        assert 0 <= tiles.signpost_reach <= 2 * GRID or not tiles.signposts


async def test_no_damage_gives_a_traceback_a_long_search_or_a_reading_that_cannot_be_used(
    mock_time, desktop, rounds=250, seed=0
):
    desktop.start_map()
    await trio.sleep(30)
    build, sound, dice = load(desktop.installed.build_file), Damaged(desktop), random.Random(seed)
    area = Area.square(desktop.catch_up().reading().structures[0].corner, 20)
    assert all(look_at(sound, build, area))
    table = ENGINE_BASE + native.BUILDINGS
    records = [(table + n * native.RECORD + at, 12) for n in range(9) for at in (0x12C, 0x14A)]
    engine = [read for read in sound.reads if read[0] >= ENGINE_BASE]
    places = sorted(set(sound.reads)), sound.reads[-150:], engine + records
    refused = 0
    for _ in range(rounds):
        memory, reads = Damaged(desktop), dice.choices(places, (5, 5, 1))[0]
        for _ in range(dice.choice((1, 1, 3))):
            memory.wrong |= wrong_bytes(dice, reads)
        state, tiles = look_at(memory, build, area)
        if state:
            assert_usable(state, tiles)
        refused += state is None
    assert rounds / 5 < refused < rounds  # so both ways were tried


async def test_memory_that_has_been_wiped_is_no_reading_of_zeros(mock_time, desktop):
    desktop.start_map()
    reader, objects = reader_of(desktop), desktop.game.objects
    state = reader.read(0)
    desktop.memory[ENGINE_BASE][0x3A00000:0x5400000] = bytes(0x1A00000)
    assert reader.survey(None, state) is None
    objects.runtime.write(objects.state + 8, bytes(0x3F8))
    assert isinstance(reader.read(0), Unavailable)


async def test_tiles_that_are_wiped_after_a_first_survey_are_no_map_either(mock_time, desktop):
    desktop.start_map()
    reader = reader_of(desktop)
    state = reader.read(0)
    assert reader.survey(None, state)
    desktop.game.tables.layer("logic")[:] = 0
    assert reader.survey(None, state) is None


@pytest.mark.parametrize(("corner", "stored"), [((-3, 400), 0), ((400, 800), 0), ((400, 400), -1)])
async def test_a_building_that_cannot_be_voids_the_reading(mock_time, desktop, corner, stored):
    desktop.start_map()
    reader, tables = reader_of(desktop), desktop.game.tables
    tables.record(900, 10, managed.PLAYER + 1, corner, 2)
    assert isinstance(reader.read(0), State)  # it is not the player's
    tables.put(tables.record(900, 10, managed.PLAYER, corner, 2) + 0x1E0, "h", stored)
    assert "building 900" in reader.read(0).reason


async def test_a_field_that_lies_in_the_objects_header_is_not_read_as_zero(mock_time, desktop):
    desktop.start_map()
    runtime, klass = desktop.game.objects.runtime, desktop.game.objects.play_state
    entry = runtime.pointer(klass.address + 0x98) + 0x20 * list(klass.fields).index("gold")
    runtime.put(entry + 0x18, "i", 8)
    reader = reader_of(desktop)
    assert "gold" in reader.managed.faults["PlayState"]
    assert isinstance(reader.read(0), Unavailable)


async def test_a_class_list_that_runs_in_a_circle_ends_at_once(mock_time, desktop):
    desktop.start_map()
    klass, memory = desktop.game.objects.roots["GameData"][0].address, Damaged(desktop)
    desktop.game.objects.runtime.put(klass + 0x108, "Q", klass)
    assert look_at(memory, load(desktop.installed.build_file), None) == (None, None)
    assert len(memory.reads) < 200
