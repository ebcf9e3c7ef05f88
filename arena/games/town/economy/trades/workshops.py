"""Those who make one good from another."""

from functools import partial

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.parts import Building, Doing, Step, Worker
from arena.games.town.economy.steps import deliver, fetch, go_home, lack, produce, turn_out, walk
from arena.games.town.economy.town import Town
from scorer.goods import Good
from tools.crusader.facts.catalogue import DAIRY_FARM
from tools.crusader.facts.production import COWS, RECIPES


def craft(town: Town, worker: Worker) -> list[Step]:
    """From the store that took the last item, straight on to fetch material for the next."""
    shop = worker.job
    if shop.making_next:
        shop.making = shop.making_next
        town.register.show_products(shop.id, shop.making, shop.making)
    product = shop.making or shop.kind.products[0]
    recipe = RECIPES[product]
    trips: list[Step] = [partial(fetch, recipe.material)] * recipe.units
    return trips + turn_out(product, ESTIMATES.crafts[product])


def fletch(town: Town, worker: Worker) -> list[Step]:
    return [*craft(town, worker), go_home]


def mill(town: Town, worker: Worker) -> list[Step]:
    material = RECIPES[Good.FLOUR].material
    return [partial(fetch, material), _grind, partial(produce, Good.FLOUR), deliver]


def _grind(town: Town, worker: Worker) -> int:
    """Three carriers share one pair of stones."""
    mill = worker.job
    mill.busy_until = max(mill.busy_until, town.tick) + ESTIMATES.crafts[Good.FLOUR]
    worker.doing = Doing.WORKING
    worker.toil += mill.busy_until - town.tick
    return mill.busy_until - town.tick


def tan(town: Town, worker: Worker) -> list[Step]:
    dairies = [
        dairy for dairy in town.all_of(DAIRY_FARM) if dairy.heap == COWS and dairy.has_access
    ]
    if not dairies:
        return [lack]
    dairy = min(dairies, key=lambda dairy: worker.job.place.gap_squared(dairy.place))
    tanning = turn_out(Good.LEATHER_ARMOUR, ESTIMATES.crafts[Good.LEATHER_ARMOUR])
    return [partial(walk, dairy.place), partial(_take_cow, dairy), go_home, *tanning]


def _take_cow(dairy: Building, town: Town, worker: Worker) -> int:
    if not dairy.heap:
        return lack(town, worker)
    dairy.heap -= 1
    return 0
