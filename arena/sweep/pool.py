"""The hosts of a sweep, and which of them may play an episode."""

import contextlib
import importlib.util
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from actors.endings import BadInput
from arena.config import Config
from arena.sweep.hosts import Host, ThisMachine
from arena.sweep.messages import Job
from arena.sweep.plan import Cell


class Pool:
    def __init__(
        self,
        find_hosts: Callable[[], Sequence[Host]],
        cells: Sequence[Cell],
        version: dict[str, Any],
    ) -> None:
        self._find_hosts, self._version = find_hosts, version
        self._samples = {cell.family: cell for cell in cells}
        self._refusals: dict[Host, dict[object, str | None]] = {}

    def refresh(self) -> None:
        """Workers come and go. A new one is asked once what it can play. This blocks."""
        self._refusals = {
            host: self._refusals.get(host) or self._ask(host) for host in self._find_hosts()
        }

    def hosts_for(self, cell: Cell) -> list[Host]:
        return [host for host, refusals in self._refusals.items() if not refusals[cell.family]]

    def why_none_for(self, cell: Cell) -> str:
        reasons = {refusals[cell.family]: host for host, refusals in self._refusals.items()}
        if not reasons:
            return "The cluster has no worker, or its scheduler has gone."
        lines = (f"{cell.label}, on {host.name}: {reason}" for reason, host in reasons.items())
        return "\n".join(lines)

    def _ask(self, host: Host) -> dict[object, str | None]:
        return {
            family: host.refusal(Job(tables=cell.config.tables(), version=self._version))
            for family, cell in self._samples.items()
        }


@contextlib.contextmanager
def open_pool(config: Config, cells: Sequence[Cell], version: dict[str, Any]) -> Iterator[Pool]:
    """Raises `BadInput` unless each of `cells` can be played somewhere."""
    with _hosts(config, needed=bool(cells)) as find_hosts:
        pool = Pool(find_hosts, cells, version)
        pool.refresh()
        for cell in cells:
            if not pool.hosts_for(cell):
                raise BadInput(pool.why_none_for(cell))
        yield pool


def _hosts(
    config: Config, *, needed: bool
) -> contextlib.AbstractContextManager[Callable[[], Sequence[Host]]]:
    if not (config.sweep.scheduler and needed):
        hosts = [ThisMachine(config.sweep.workers)]
        return contextlib.nullcontext(lambda: hosts)
    if not importlib.util.find_spec("distributed"):
        raise BadInput("sweep.scheduler needs Dask: pip install 'arena-harness[cluster]'")
    from arena.sweep.cluster import connected

    return connected(config.sweep.scheduler)
