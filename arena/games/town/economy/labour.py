"""Taking people on, letting them go, and keeping them at their work."""

import heapq
from functools import partial

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.parts import Building, Person, Worker
from arena.games.town.economy.steps import go_home, rest_until
from arena.games.town.economy.town import Town
from arena.games.town.economy.trades import CHURCHES, TRADES


def work_until(town: Town, tick: int) -> None:
    """Carry out every step that falls due up to and including this tick."""
    agenda = town.agenda
    while agenda and agenda[0][0] <= tick:
        town.tick, _, worker = heapq.heappop(agenda)
        if not worker.dismissed:
            _carry_on(town, worker)
    town.tick = tick


def _carry_on(town: Town, worker: Worker) -> None:
    ticks: int | None = 0
    while ticks == 0:
        if not worker.plan:
            _plan_round(town, worker)
        ticks = worker.plan.popleft()(town, worker)
    if ticks:
        town.book(worker, ticks)


def _plan_round(town: Town, worker: Worker) -> None:
    """Below 100% efficiency, a worker first idles for that share of the last round."""
    slack = worker.toil * (100 - (town.mood.efficiency or 100)) // 100
    worker.toil = 0
    if slack > 0:
        worker.first(partial(rest_until, town.tick + slack))
    else:
        trade = TRADES[worker.job.kind]
        worker.pace = trade.pace
        worker.first(*trade.plan(town, worker))


def fill_vacancies(town: Town) -> None:
    """The oldest buildings come first. A church has its own priest, who is not a peasant."""
    for church in (church for kind in CHURCHES for church in town.all_of(kind)):
        if church.has_access and not church.staff:
            _hire(town, town.new_person(), church).place = church.place
    for building in town.buildings.values():
        if not town.idle:
            return
        while town.idle and len(building.staff) < building.kind.workers and building.has_access:
            _hire(town, town.idle.pop(0), building)


def _hire(town: Town, person: Person, job: Building) -> Worker:
    worker = Worker(person=person, job=job, place=town.campfire, pace=ESTIMATES.walking.brisk)
    person.job = job
    job.staff.append(worker)
    worker.first(go_home)
    town.book(worker, 1)
    return worker


def dismiss(town: Town, worker: Worker) -> None:
    """Back to the campfire. Whatever it carried is lost."""
    worker.dismissed = True
    worker.job.staff.remove(worker)
    worker.person.job = None
    for queue in (*town.wanting.values(), *town.blocked.values()):
        if worker in queue:
            queue.remove(worker)
    town.release(worker)
    if worker.load:  # it may have been offered room that another can now use
        town.offer_room(worker.load.store)
    if worker.job.kind.workers:
        town.idle.append(worker.person)


def dismiss_staff(town: Town, building: Building) -> None:
    for worker in building.staff.copy():
        dismiss(town, worker)


def first_to_desert(town: Town) -> Worker:
    staffed = (job for kind in TRADES for job in reversed(town.all_of(kind)) if job.staff)
    return next(staffed).staff[-1]
