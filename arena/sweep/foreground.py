"""A sweep as the user's foreground job: its start, Ctrl-C, the last lines and the exit code."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs
import trio

from actors.endings import Cause
from arena.config import read_config
from arena.record.state import Json
from arena.runs.foreground import raised_limit, resume_command, until_stopped
from arena.runs.trust import remember
from arena.series.folder import Folder
from arena.series.results import costs_line, costs_of, outcome_line, remarks_of
from arena.sweep.coordinator import Coordinator
from arena.sweep.plan import cells_of, overruled
from arena.sweep.pool import Pool, open_pool
from arena.sweep.progress import show_progress
from arena.sweep.state import Standing, Sweep, open_sweep
from arena.terminal import Exit, arena_command, complain, conclude
from arena.versions import benchmark_of
from tools.fields import plain


def start_sweep(
    path: Path, overrides: Sequence[str], parent: Path, *, trace: bool, as_json: bool
) -> Exit:
    config = read_config(path, overrides)
    for warning in overruled(config, overrides):
        complain(warning)
    version = attrs.asdict(benchmark_of(config.plugin.package))
    with open_pool(config, cells_of(config), version) as pool:
        remember(config)
        with open_sweep(Folder.create("sweep", parent, config).path, trusted=True) as sweep:
            _play(sweep, pool, trace=trace)
    return _conclude(sweep, as_json=as_json)


def resume_sweep(path: Path, overrides: Sequence[str], *, trace: bool, as_json: bool) -> Exit:
    with open_sweep(path, overrides) as sweep:
        for warning in overruled(sweep.config, overrides):
            complain(warning)
        cells = [standing.cell for standing in sweep.standings if not standing.is_done]
        with open_pool(sweep.config, cells, sweep.recorded.version) as pool:
            if cells:  # then it has been checked, and the user vouches for what they changed
                remember(sweep.config)
            _play(sweep, pool, trace=trace)
    return _conclude(sweep, as_json=as_json)


def _play(sweep: Sweep, pool: Pool, *, trace: bool) -> None:
    def tell(standing: Standing, loss: str) -> None:
        remarks = (text for last in standing.attempts[-1:] for text in remarks_of(last.summary))
        for text in (*remarks, loss or _outcome(standing)):
            complain(f"{standing.cell.label}: {text}")
            sweep.folder.log(f"{standing.cell.label}: {text}")

    async def job() -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(show_progress, sweep, name="progress")
            await Coordinator(sweep, pool, tell, trace=trace).play()
            nursery.cancel_scope.cancel()

    complain(f"Folder: {sweep.folder.path}")
    trio.run(until_stopped, job)


def _outcome(standing: Standing) -> str:
    if standing.hitch and not standing.has_result:
        return f"unfinished. {standing.hitch.detail}"
    return outcome_line(standing.attempts[-1].summary) if standing.attempts else "not started"


def _conclude(sweep: Sweep, *, as_json: bool) -> Exit:
    brief, path = _brief(sweep), sweep.folder.path
    results = [f"  {s.cell.label}: {_outcome(s)}" for s in _by_model(sweep) if s.has_result]
    lines = ["", f"{sweep.tally}.", *results, costs_line(brief), f"Folder: {path}"]
    conclude(brief, "\n".join(lines), as_json=as_json)
    go_on = resume_command(path, *_raised_limits(sweep))
    if not sweep.complete:
        complain("\n".join(["The sweep is paused.", *_reasons(sweep), f"To continue: {go_on}"]))
        return Exit.RESUMABLE
    if not all(standing.is_done for standing in sweep.standings):
        complain(f"An interview is unfinished. To finish it: {go_on}")
    if len(sweep.config.sweep.models) > 1:
        complain(f"To compare the models: {arena_command('compare', str(path))}")
    return Exit.DONE


def _by_model(sweep: Sweep) -> list[Standing]:
    """Then by seed and map, as the config lists them, however many workers there were."""
    return sorted(sweep.standings, key=lambda standing: standing.cell.model_number)


def _brief(sweep: Sweep) -> Json:
    standings = _by_model(sweep)
    costs = costs_of(attempt for standing in standings for attempt in standing.attempts)
    costs["estimated_cost_usd"] += sum(standing.unrecorded_usd for standing in standings)
    return {
        "sweep_dir": str(sweep.folder.path),
        "status": sweep.status,
        "planned": len(standings),
        "episodes": [
            {"model": s.cell.config.model.id, "map": s.cell.map, "seed": s.cell.seed}
            | last.summary.brief(last.folder)
            for s in standings
            for last in s.attempts[-1:]
        ],
        **costs,
    }


def _reasons(sweep: Sweep) -> Iterator[str]:
    unfinished = [standing for standing in sweep.standings if not standing.has_result]
    reasons = Counter(
        s.hitch.detail if s.hitch else "Stopped." if s.attempts else "Not started."
        for s in unfinished
    )
    for reason, count in reasons.items():
        yield f"  {count} of {len(sweep.standings)} episodes: {reason}"


def _raised_limits(sweep: Sweep) -> list[str]:
    options = []
    if sweep.at_the_cap:
        options += ["--set", f"sweep.max_cost_usd={max(2 * sweep.spent_usd, 1):.3g}"]
    limits = plain(sweep.config.run)
    causes = {standing.hitch.cause for standing in sweep.standings if standing.hitch}
    for cause in sorted(causes - ({Cause.COST_CAP} if sweep.at_the_cap else set())):
        options += raised_limit(cause, limits)
    return options
