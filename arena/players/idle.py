"""The player that does nothing. Its result is the 0 of a map's scale."""

from collections.abc import Sequence

from actors.model.messages import Said
from arena.players.news import Call
from tools.crusader.look.observe import LONGEST_WAIT


class Idle:
    def play(self, news: Sequence[Said]) -> Sequence[Call]:
        return [("wait_and_observe", {"seconds": LONGEST_WAIT, "screenshot": False})]
