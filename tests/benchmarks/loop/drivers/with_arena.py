"""Arena's player, clock, model and journal, with the record synced and its derived files kept.

The game is a toy whose one tool returns the next frame. Pruning and compaction are put out of
reach, since the other loops keep every picture.
"""

from typing import ClassVar

import attrs
import trio
from workload import LOGS, PROMPT, SYSTEM, URL, next_frame

from actors.endings import Cause
from actors.episode import Episode, run_episode
from actors.game import Briefing
from actors.journal.files import read_entries
from actors.model.endpoint import resolve
from actors.model.settings import ModelSettings
from actors.past import opening
from arena.record.folder import DerivedFiles
from arena.runs.folders import create_run_folder
from arena.runs.playing import past_of
from tests.support.toy import ToyDesk, toy_game
from tools.content import Picture, Text
from tools.declaration import Tool
from tools.desk import TurnRules
from tools.fields import plain


@attrs.frozen
class Observe(Tool):
    """Look at the screen."""

    name: ClassVar[str] = "observe"
    unpauses: ClassVar[bool] = False

    async def run(self, desk):
        text, jpeg = next_frame()
        return Text(text), Picture.of(jpeg, "image/jpeg")


class Desk(ToyDesk):
    async def observation(self, *, screenshot):
        return (Text(PROMPT),)


game = attrs.evolve(
    toy_game(),
    briefing=Briefing(SYSTEM, tuple),
    tools=(Observe,),
    desk=Desk,
    rules=TurnRules(reading_turns=10_000, silent_turns=1),
)
settings = ModelSettings(
    api="openai-chat", id="bench", base_url=URL, max_images=10_000, max_request_mb=2000
)
config = {"game": {"kind": "toy"}, "model": plain(settings), "run": {}}
folder = create_run_folder(LOGS, opening(game, "bench", "model", config=config))
entries = list(read_entries(folder))
episode = Episode(
    game=game,
    past=past_of(folder, entries),
    source=resolve(settings, 50, {}),
    folder=folder,
    watchers=[DerivedFiles(folder, entries)],
)
ending = trio.run(run_episode, episode)
assert ending.cause == Cause.NO_TOOL_CALLS, ending
