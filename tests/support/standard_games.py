"""Town's standard games: `reference` on seed 0 of each map, which set the scale's 100.

After a change to the rules, the tools or the script, record them again:

    python -m tests.support.standard_games
"""

import json
import lzma
import tempfile
from pathlib import Path

import attrs
import trio

from actors.journal.files import REPLAY
from arena.games.town.anchors import STANDARD_GAMES, comparison, play
from tests.support.programs import ROOT
from tests.support.seat import town
from tools.crusader.facts.maps import MAPS


def inputs_file(map_name):
    return ROOT / "tests/arena/games/town/standard" / f"{map_name}.jsonl.xz"


async def record():
    games = {}
    for name in MAPS:
        with tempfile.TemporaryDirectory() as folder:
            reference = await play(town(map=name), "reference", Path(folder))
            inputs_file(name).write_bytes(lzma.compress(Path(folder, REPLAY).read_bytes()))
        games[name] = attrs.asdict(comparison(await play(town(map=name), "idle"), reference))
        print(name, games[name])
    STANDARD_GAMES.write_text(json.dumps(games, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    trio.run(record)
