"""The walk against Debian's Mono, while a C# program allocates and collects."""

import contextlib
import functools
import subprocess
from pathlib import Path

import attrs
import pytest

from arena.games.crusader.build import BUILDS, load
from arena.games.crusader.memory.managed import Managed
from arena.games.crusader.memory.mono import Mono
from arena.games.crusader.memory.space import Space, Unreadable
from tests.standin.machines import server
from tests.support.programs import need

UNITY = load(BUILDS / "24816905.toml").mono
DEBIAN = attrs.evolve(
    UNITY,
    list_load="48 8B 3D",
    class_parent=0x28,
    class_image=0x38,
    class_name=0x40,
    class_namespace=0x48,
    class_vtable_size=0x54,
    class_fields=0x90,
    class_runtime_info=0xC8,
    class_field_count=0xF0,
    class_next=0xF8,
)


@pytest.fixture(scope="module")
def mono(tmp_path_factory):
    """With the Boehm collector, as Unity has it."""
    program = tmp_path_factory.mktemp("mono") / "Assembly-CSharp.exe"
    source = Path(__file__).with_name("Game.cs")
    subprocess.run([need("mcs"), "-codepage:utf8", f"-out:{program}", source], check=True)
    from arena.games.crusader.system.proton import read_memory  # imports only on Linux

    with server([need("mono-boehm"), program], stdout=subprocess.PIPE) as process:
        space = Space(functools.partial(read_memory, process.pid))
        yield Mono(space, DEBIAN, int(process.stdout.readline()))


@pytest.fixture
def managed(mono):
    managed = Managed(mono)
    managed.bind()
    return managed


def steady_copy(managed):
    while True:
        with contextlib.suppress(Unreadable):
            if (objects := managed.copy()) == managed.copy():
                return objects


def test_fields_of_every_type_are_found_where_mono_put_them(managed):
    objects = steady_copy(managed)
    assert objects["GameData"]["_currentMapName"] == "Oase 城"
    assert objects["Director"] == {
        "engineRunning": True,  # its parent's
        "multiplayerGame": False,
        "paused": False,
        "engineFrameTime": 0.025,
    }
    view, state = objects["GameMap"], objects["PlayState"]
    assert (view["cachecCentreTileMapVector"], view["currentRotation"]) == ((1, 2, 3), 1)
    assert (state["year"], state["church_adjustment"]) == (1194, -3)
    assert objects["CrusaderDE.MainViewModel"]["_rollOverText"] == "Wood needed"


def test_no_copy_mixes_two_states_over_many_collections(managed):
    ticks = set()
    while len(ticks) < 300:
        state = steady_copy(managed)["PlayState"]
        assert {state["gold"], *state["resources"]} == {state["game_time"]}
        ticks.add(state["game_time"])


def test_a_changed_class_is_described_field_by_field(managed):
    fault = "currentAction should be int, but has type code 0xa; currentSubAction is missing"
    assert managed.faults["MainControls"] == fault
    assert "no such class" in managed.faults["OnScreenText"]


def test_another_monos_offsets_are_refused_and_not_misread(mono):
    wrong = attrs.evolve(UNITY, list_load=DEBIAN.list_load)
    with pytest.raises(Unreadable):
        Managed(attrs.evolve(mono, layout=wrong)).bind()
