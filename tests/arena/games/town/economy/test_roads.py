import itertools
from collections import deque

from hypothesis import given, settings
from hypothesis import strategies as st

from arena.games.town.economy.roads import Place, Roads
from scorer.reading import Tile
from tests.support.plain import plain_start
from tools.crusader.facts.tiles import Area, Ground

SIDE = 24
CAMPFIRE = Tile(0, 0)
TILES = [Tile(x, y) for x in range(SIDE) for y in range(SIDE)]
# Buildings on a coarse grid never overlap, and often shut each other in.
plots = st.builds(lambda x, y: Tile(3 * x, 3 * y), st.integers(0, 7), st.integers(1, 7))
changes = st.lists(st.tuples(plots, st.integers(2, 3), plots), min_size=25, max_size=45)


def can_step(free, tile, dx, dy):
    x, y = tile
    return (x + dx, y + dy) in free and (x + dx, y) in free and (x, y + dy) in free


def distances(free, starts):
    """The plainest breadth-first search."""
    found = dict.fromkeys(starts, 0)
    queue = deque(found)
    while queue:
        x, y = tile = queue.popleft()
        for dx, dy in itertools.product((-1, 0, 1), repeat=2):
            if (x + dx, y + dy) not in found and can_step(free, tile, dx, dy):
                found[x + dx, y + dy] = found[tile] + 1
                queue.append((x + dx, y + dy))
    return found


def footprint(place):
    return set(itertools.product(*(range(at, at + place.side) for at in place.corner)))


def doors(place, reached):
    inside = footprint(place)
    beside = {(x + dx, y + dy) for x, y in inside for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    return (beside - inside) & reached


@settings(max_examples=12)
@given(changes, st.sets(st.sampled_from(TILES[1:]), max_size=60))
def test_routes_are_shortest_whatever_was_built_and_cached_before(changes, water):
    tiles = plain_start().tiles.crop(Area.square(CAMPFIRE, SIDE))
    for tile in water:
        tiles.ground[tiles.index(tile)] = Ground.WATER
    roads, free, standing = Roads(tiles, CAMPFIRE), set(TILES) - water, {}
    hub = Place(Tile(12, 1), hub=True)
    for corner, side, other in changes:
        if corner in standing:
            roads.reopen(standing[corner])
            free |= footprint(standing.pop(corner)) - water
        else:
            standing[corner] = Place(corner, side)
            roads.close(standing[corner])
            free -= footprint(standing[corner])
        reached = set(distances(free, [CAMPFIRE]))
        for end in (hub, Place(other, 3)):
            far = distances(free, doors(end, reached))
            for start in list(standing.values())[:8]:
                assert roads.reaches(start) == bool(doors(start, reached))
                if far and roads.reaches(start):
                    route = [roads.tile(number) for number in roads.route(start, end).tolist()]
                    assert len(route) - 1 == min(far[door] for door in doors(start, reached))
                    assert route[0] in doors(start, reached)
                    assert route[-1] in doors(end, reached)
                    for a, b in itertools.pairwise(route):
                        assert can_step(free, a, b.x - a.x, b.y - a.y)
