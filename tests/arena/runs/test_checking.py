import attrs
import pytest

from actors import events
from actors.journal.files import Entry
from actors.past import opening
from arena.runs.checking import inconsistency
from scorer.score import CRUSADER_BENCH, CRUSADER_BENCH_ANCHORS, Score, score
from tests.support.episodes import BEGIN, PRESS, play, saying
from tests.support.toy import Toy, toy_game
from tools.controls import Moment

STATS = {
    "gold": 9930,
    "goods": {"stone": 10},
    "net_worth": 10_000,
    "population": 100,
    "popularity": 80,
}
EARNED = score(CRUSADER_BENCH, CRUSADER_BENCH_ANCHORS["oasis"], 10_000, 100, 80)


@pytest.mark.parametrize(
    ("kind", "changes", "names"),
    [
        (events.ToolStart, {}, None),
        (events.ToolStart, {"args": {"hold_ms": 1}}, "no reply holds it"),
        (events.TurnStart, {"at": Moment(0, 5000)}, "goes back"),
        (events.FinalObservation, {"at": Moment(0, 3500)}, "ended at tick 3500 of 3000"),
        (events.FinalObservation, {"stats": STATS | {"gold": 1}}, "gold and goods make 71"),
        (events.FinalObservation, {"stats": STATS | {"goods": 1}}, "damaged"),
        (events.FinalObservation, {"score": Score(CRUSADER_BENCH, {"all": 90})}, "earns 51.2"),
    ],
)
async def test_a_game_that_cannot_be_replayed_must_agree_with_itself(
    mock_time, kind, changes, names
):
    game = toy_game(Toy())
    played = await play(game, saying(BEGIN, PRESS))
    record = [opening(game, "id", "model", config={"game": {"map": "oasis"}}), *played.events]
    record[record.index(played.result)] = attrs.evolve(played.result, stats=STATS, score=EARNED)
    index = next(i for i, event in enumerate(record) if isinstance(event, kind))
    record[index] = attrs.evolve(record[index], **changes)
    found = inconsistency([Entry(0, event) for event in record])
    assert found is None if names is None else names in found
