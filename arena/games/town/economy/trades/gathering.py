"""Those who take what the land has: wood, deer, stone, iron and pitch."""

from functools import partial

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.parts import Building, Step, Worker
from arena.games.town.economy.roads import Place
from arena.games.town.economy.steps import (
    deliver,
    go_home,
    lack,
    produce,
    rest_until,
    turn_out,
    walk,
    work,
)
from arena.games.town.economy.town import Town
from scorer.goods import Good
from tools.crusader.facts.catalogue import QUARRY, WOODCUTTER
from tools.crusader.facts.production import LOADS
from tools.crusader.facts.tiles import Cover

_LAND = ESTIMATES.land


def cut_wood(town: Town, worker: Worker) -> list[Step]:
    if not town.wilds.trees:
        return [lack]
    taken = {other.place for hut in town.all_of(WOODCUTTER) for other in hut.staff}
    tree = town.wilds.nearest_tree(
        worker.job.place, lambda at: at not in taken and town.roads.reaches(at)
    )
    if not tree:
        return [lack]
    felling = [partial(walk, tree), partial(work, _LAND.felling), partial(_fell, tree)]
    return [*felling, go_home, *turn_out(Good.WOOD, _LAND.sawing), go_home]


def _fell(tree: Place, town: Town, worker: Worker) -> int:
    town.wilds.trees[tree] -= 1
    if not town.wilds.trees[tree]:
        del town.wilds.trees[tree]
        town.tiles.cover[town.tiles.index(tree.corner)] = Cover.NONE
        town.land_version += 1
    return 0


def hunt(town: Town, worker: Worker) -> list[Step]:
    herds = town.wilds.herds
    deer = town.wilds.nearest_deer(
        worker.job.place, lambda at: herds[at] <= town.tick and town.roads.reaches(at)
    )
    if not deer:
        return [lack]
    herds[deer] = town.tick + _LAND.herd_recovers
    chase: list[Step] = [partial(walk, deer), partial(work, _LAND.stalking), go_home]
    return [*chase, *turn_out(Good.MEAT, _LAND.butchering), go_home]


def draw_pitch(town: Town, worker: Worker) -> list[Step]:
    return [*turn_out(Good.PITCH, _LAND.drawing_pitch), go_home]


def cut_stone(town: Town, worker: Worker) -> list[Step]:
    return _add_to_heap(_LAND.cutting_stone, _LAND.quarry_pile, town, worker)


def mine(town: Town, worker: Worker) -> list[Step]:
    """The first miner digs and the second carries."""
    if worker is worker.job.staff[0]:
        return _add_to_heap(_LAND.digging_iron, _LAND.mine_heap, town, worker)
    if not worker.job.heap:
        return [partial(rest_until, town.tick + ESTIMATES.retry_ticks)]
    worker.job.heap -= 1
    return [partial(produce, Good.IRON), deliver, go_home]


def _add_to_heap(ticks: int, most: int, town: Town, worker: Worker) -> list[Step]:
    if worker.job.heap >= most:
        return [partial(rest_until, town.tick + ticks)]
    return [partial(work, ticks), partial(_heap_up, most)]


def _heap_up(most: int, town: Town, worker: Worker) -> int:
    worker.job.heap = min(worker.job.heap + 1, most)
    return 0


def haul_stone(town: Town, worker: Worker) -> list[Step]:
    """To the nearest quarry with a load on its pile, though a fuller one counts as nearer."""
    gap = worker.job.place.gap_squared
    ready = [
        quarry
        for quarry in town.all_of(QUARRY)
        if quarry.heap >= LOADS[Good.STONE]
        and quarry.has_access
        and gap(quarry.place) <= (2 * _LAND.ox_reach) ** 2
    ]
    if not ready:
        return [lack]
    quarry = min(ready, key=lambda quarry: gap(quarry.place) // quarry.heap)
    loading = [partial(_load_ox, quarry), partial(work, _LAND.loading_ox)]
    return [partial(walk, quarry.place), *loading, deliver, go_home]


def _load_ox(quarry: Building, town: Town, worker: Worker) -> int:
    if quarry.heap < LOADS[Good.STONE]:  # another ox was quicker
        return lack(town, worker)
    quarry.heap -= LOADS[Good.STONE]
    return produce(Good.STONE, town, worker)
