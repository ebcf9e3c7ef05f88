import pytest

from tests.support.provider import Answer
from tests.support.publishing import play_model


@pytest.fixture(scope="package")
def model_run(tmp_path_factory):
    placements = [
        {"name": "Hovel", "tile_x": 412, "tile_y": 380},
        {"name": "Cathedral", "tile_x": 420, "tile_y": 400},  # more than it can pay for
    ]
    calls = [
        ("wait_and_observe", {"seconds": 20}),  # for the first wood to arrive
        ("build_structure", {"placements": placements}),
        ("set_tax", {"level": 99}),
    ]
    turns = [
        Answer("Wood is the root of all building.", calls, "I read /home/wood/notes.txt first."),
        Answer("", [("wait_and_observe", {"seconds": 60})]),
    ]
    return play_model(tmp_path_factory.mktemp("model"), turns)
