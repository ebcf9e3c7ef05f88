"""A town's state as a hash. Routes and other caches are left out: they cannot change a game.

Recorded games pin every value here, and their order.
"""

import hashlib
import json
from operator import attrgetter

import attrs

from arena.games.town.economy.town import Town
from arena.games.town.economy.values import Start

_TOWN = attrgetter("tick", "chance", "gold", "owed_gold", "owed", "bookings", "persons_made")
_BUILDING = attrgetter(
    *("id", "kind.type", "corner", "paid_wood", "paid_gold"),
    *("making", "making_next", "heap", "sown_at", "busy_until"),
)
_WORKER = attrgetter(
    *("person.id", "place.corner", "doing", "since"),
    *("claim", "load", "units", "hundredths", "toil"),
)


def of_start(start: Start) -> str:
    tiles = start.tiles
    layers = b"".join(layer.tobytes() for layer in (tiles.ground, tiles.cover, tiles.height))
    return hashlib.sha256(start.facts.name.encode() + layers).hexdigest()


def of_town(town: Town, start_digest: str) -> str:
    buildings = town.buildings.values()
    queues = (*town.wanting.values(), *town.blocked.values())
    state = (
        start_digest,
        _TOWN(town),
        attrs.astuple(town.mood),
        list(map(_BUILDING, buildings)),
        [(b.id, _WORKER(worker), len(worker.plan)) for b in buildings for worker in b.staff],
        [(bin_.id, bin_.goods) for bins in town.stores.bins.values() for bin_ in bins],
        [(person.id, person.blessed_until) for person in town.people],
        [person.id for person in town.idle],
        [(tick, worker.person.id) for tick, _, worker in sorted(town.agenda)],
        [[worker.person.id for worker in queue] for queue in queues],
        list(town.wilds.trees.values()),
        list(town.wilds.herds.values()),
    )
    return hashlib.sha256(json.dumps(state, check_circular=False).encode()).hexdigest()
