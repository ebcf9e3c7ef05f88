"""A request made of cached pieces is the request that would be made afresh."""

import pytest

from actors.model.asking import Purpose
from actors.model.context.conversation import Conversation
from actors.model.events import Charge, Compaction, Pruned, Replied
from actors.model.messages import Reply, StopReason, User
from actors.model.wire import WIRES
from actors.model.wire.body import Bodies
from tests.support.provider import APIS, endpoint
from tools.content import Picture, Text

PICTURE_BYTES = 300_000
SHORTENINGS = {14: Pruned(3), 22: Compaction("So far."), 30: Pruned(1, 3)}


def picture_of(named):
    return Picture(named.mime_type, named.path, named.path.encode() * (PICTURE_BYTES // 2))


def growing(shortenings):
    conversation = Conversation("")
    for turn in range(32):
        conversation.hear(User((Picture("image/jpeg", f"{turn:02}"),)))
        if turn in shortenings:
            conversation.add(shortenings[turn])
        yield conversation.turns, conversation.pinned
        kind = Purpose.GAMEPLAY if turn else Purpose.PREPARATION
        conversation.add(Replied(kind, Reply((Text("BEGIN"),), StopReason.STOP), Charge(), 0))


@pytest.mark.parametrize("api", APIS)
def test_cached_pieces_give_the_same_bytes_through_pruning_and_compaction(api):
    wire = WIRES[api](endpoint(api), "run")
    cached = Bodies(wire, "Play.", (), picture_of)
    for request in growing(SHORTENINGS):
        afresh = Bodies(wire, "Play.", (), picture_of).of(*request)
        assert b"".join(cached.of(*request)) == b"".join(afresh)


@pytest.mark.parametrize("api", APIS)
def test_each_picture_is_serialised_once_and_sent_in_few_pieces(api):
    loaded = []

    def load(named):
        loaded.append(named.path)
        return picture_of(named)

    bodies = Bodies(WIRES[api](endpoint(api), "run"), "Play.", (), load)
    *_, pieces = (bodies.of(*request) for request in growing({}))
    assert len(loaded) == len(set(loaded)) == 32
    assert len(pieces) < 32
