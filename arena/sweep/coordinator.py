"""The coordinator hands out episodes, and answers for the cap. It alone writes sweep.json."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial

import attrs
import trio

from actors.endings import BadInput, Cause, Ending
from arena.series.attempts import attempts_in
from arena.sweep.hosts import Host
from arena.sweep.messages import Answer, Finished, Job, Lost, Report, Request, Status
from arena.sweep.pool import Pool
from arena.sweep.state import Standing, Sweep

REFRESH_SECONDS = 2
SAVE_SECONDS = 10  # sweep.json lists every episode, so writing it after each would be quadratic
PATIENCE_SECONDS = 120  # for a worker to turn up, once nothing is running
CLOSING_SECONDS = 120  # for episodes that were told to stop
AT_THE_CAP = Ending(Cause.COST_CAP, "The sweep's cost cap is reached.")


@attrs.define(eq=False)
class _Seat:
    """An episode that is being played."""

    standing: Standing
    host: Host
    scope: trio.CancelScope = attrs.Factory(lambda: trio.CancelScope(shield=True))
    allowed: Request | None = None  # the latest


class Coordinator:
    def __init__(
        self, sweep: Sweep, pool: Pool, tell: Callable[[Standing, str], None], *, trace: bool
    ) -> None:
        """`tell` gets each episode that leaves a host, with its loss if it will be resumed."""
        self._sweep, self._pool, self._tell, self._trace = sweep, pool, tell, trace
        unfinished = (standing for standing in sweep.standings if not standing.is_done)
        self._waiting = sorted(unfinished, key=lambda standing: not standing.attempts)
        self._seats: list[_Seat] = []
        self._lost_once = set[Standing]()
        # Where a game stands paused in an unfinished episode, which starting another would end.
        self._held = set[Host]()
        self._exclusive = sweep.config.plugin.exclusive
        self._changed = trio.Event()
        self._stopping = False
        self._threads = trio.CapacityLimiter(math.inf)  # one to a seat

    async def play(self) -> None:
        """Until every episode has ended or can go no further. Cancel it to stop the sweep."""
        self._sweep.playing = True
        try:
            async with trio.open_nursery() as nursery:
                try:
                    await self._hand_out(nursery)
                finally:
                    self._stopping = True
                    for seat in self._seats:
                        seat.scope.relative_deadline = CLOSING_SECONDS
        finally:
            self._sweep.playing = False
            self._sweep.save()

    async def _hand_out(self, nursery: trio.Nursery) -> None:
        busy_at = save_at = trio.current_time()
        while True:
            self._changed = trio.Event()
            self._fill_seats(nursery)
            if trio.current_time() >= save_at:
                self._sweep.save()
                save_at = trio.current_time() + SAVE_SECONDS
            if self._seats:
                busy_at = trio.current_time()
            elif self._is_hopeless(waited=trio.current_time() - busy_at):
                return
            with trio.move_on_after(REFRESH_SECONDS) as waited:
                await self._changed.wait()
            if waited.cancelled_caught:
                await trio.to_thread.run_sync(self._pool.refresh, abandon_on_cancel=True)

    def _fill_seats(self, nursery: trio.Nursery) -> None:
        at_the_cap = self._sweep.at_the_cap
        for standing in list(self._waiting):
            if at_the_cap and standing.cell.may_cost:
                standing.hitch = AT_THE_CAP
                self._waiting.remove(standing)
            elif len(self._seats) < self._sweep.config.sweep.workers and (
                host := self._free_host(standing)
            ):
                self._waiting.remove(standing)
                self._seat(standing, host, nursery)

    def _seat(self, standing: Standing, host: Host, nursery: trio.Nursery) -> None:
        standing.machine, standing.status = host.machine, Status("starting")
        if self._exclusive:
            self._sweep.save()  # no journal says on which machine its game stands
        self._seats.append(_Seat(standing, host))
        nursery.start_soon(self._play, self._seats[-1], name=standing.cell.name)

    def _free_host(self, standing: Standing) -> Host | None:
        hosts = self._pool.hosts_for(standing.cell)
        if self._exclusive:
            home = [
                host for host in hosts if standing.attempts and host.machine == standing.machine
            ]
            hosts = [host for host in home or hosts if host not in self._held]
        busy = Counter(seat.host for seat in self._seats)
        free = (host for host in hosts if busy[host] < (1 if self._exclusive else host.slots))
        return min(free, key=lambda host: busy[host] / host.slots, default=None)

    def _is_hopeless(self, waited: float) -> bool:
        """Asked when nothing is running. Only a worker that has gone is worth waiting for."""
        stranded = [s for s in self._waiting if not self._pool.hosts_for(s.cell)]
        if stranded and waited < PATIENCE_SECONDS:
            return False
        for standing in stranded:
            standing.hitch = Ending(Cause.HARNESS_ERROR, self._pool.why_none_for(standing.cell))
        return True

    async def _play(self, seat: _Seat) -> None:
        standing, sweep = seat.standing, self._sweep
        folder = sweep.folder.path / standing.cell.name
        job = Job(
            tables=standing.cell.config.tables(), version=sweep.recorded.version, trace=self._trace
        )

        def listener(report: Report) -> Answer:
            return trio.from_thread.run_sync(self._answer, seat, report)

        in_thread = partial(trio.to_thread.run_sync, abandon_on_cancel=True, limiter=self._threads)
        loss = None
        with seat.scope:
            try:
                try:
                    await in_thread(seat.host.play, job, folder, listener)
                except Lost as lost:
                    loss = f"It was lost on {seat.host.name}. {lost}"
                standing.take(await in_thread(attempts_in, folder))
            except BadInput as error:
                standing.hitch = Ending(Cause.HARNESS_ERROR, str(error))
            await in_thread(self._pool.refresh)
        self._leave(seat, loss)

    def _answer(self, seat: _Seat, report: Report) -> Answer:
        standing = seat.standing
        match report:
            case Status():
                standing.status = report
            case Finished():
                standing.hitch = report.hitch
            case Request() if not self._stopping:
                # A request in flight counts once it is settled, which is by its episode's next.
                standing.spent_usd = report.spent_usd
                if self._sweep.at_the_cap and (standing.cell.may_cost or report.spent_usd):
                    return Answer.OVER_THE_CAP
                seat.allowed = report
        return Answer.STOP if self._stopping else Answer.GO_ON

    def _leave(self, seat: _Seat, loss: str | None) -> None:
        standing = seat.standing
        self._seats.remove(seat)
        standing.status, again = None, False
        if loss:
            standing.hitch = Ending(Cause.HARNESS_ERROR, loss)
            standing.unrecorded_usd += _unrecorded(seat)
            again = not (standing.is_done or standing in self._lost_once or self._stopping)
            self._lost_once.add(standing)
            self._sweep.save()  # no journal holds that estimate
        if again:
            self._waiting.insert(0, standing)
        elif self._exclusive and not standing.has_result:
            self._held.add(seat.host)
        self._tell(standing, f"{loss} It will be resumed." if again else "")
        self._changed.set()


def _unrecorded(seat: _Seat) -> float:
    """The estimate for a request that was allowed, if its worker went before recording it here."""
    request, attempts = seat.allowed, seat.standing.attempts
    unheard = request and attempts and attempts[-1].summary.entries <= request.entries
    return request.estimate_usd if request and unheard else 0.0
