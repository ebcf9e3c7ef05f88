"""Every command as a real process: on a small input, the usual one, and ten times that.

Growth is the large job's CPU time over the usual one's, beside the growth of the job itself.
Memory is the peak of the command's own process. A goal is for the usual size, unless it says.
Options name the commands to time; with none, all are.

The many runs are copies of one scripted game, under ten names. They take about 3 GB of disk with
their site. `serve` and `mcp` have no large input here: `calls` loads a large town into them.
"""

import sys
import time
from pathlib import Path

from actors.events import FinalObservation
from actors.journal.files import read_entries
from tests.benchmarks import games
from tests.benchmarks.commands.cases import CASES, GAME
from tests.benchmarks.games import turns_of
from tests.benchmarks.inputs import shared_inputs
from tests.benchmarks.measuring import FIGURES, megabytes, print_table
from tests.support.serving import chromium


def row(inputs, case):
    amounts = case.sizes.amounts
    done = [case.run(inputs, amount) for amount in amounts]
    times = [child and f"{child.seconds:.{2 if child.seconds < 1 else 1}f}" for child in done]
    job = ", ".join(f"{amount:,}" for amount in amounts if amount)
    growth = None
    if len(amounts) == 3:
        growth = done[2].cpu_seconds() / done[1].cpu_seconds()
        growth = f"{growth:.1f} for {amounts[2] // amounts[1]}"
    return (
        f"`{case.command}` {case.what}".strip(),
        f"{job} {case.sizes.unit}".strip(),
        *(*times, None, None)[:3],
        growth,
        ", ".join(f"{child.peak_mb:.0f}" for child in done[-2:] if child),
        case.goal,
    )


def results(inputs):
    """What the commands that were timed have left behind."""
    for seconds in GAME.amounts[1:]:
        if (run := inputs.folder / f"model-{seconds}").exists():
            yield f"The model's game of {seconds:,} s", f"{turns_of(run):,} turns", ""
        if (site := inputs.folder / f"site-of-{seconds}-seconds").exists():
            goal = "1 s" if seconds == games.USUAL_SECONDS else ""
            yield "Its page, until the last turn opens", f"{seconds_to_use(site):.2f} s", goal
    if (run := inputs.folder / f"filmed-{games.USUAL_SECONDS}").exists():
        decided = next(e.at for e in read_entries(run) if isinstance(e.event, FinalObservation))
        ready = Path(run, "video.mp4").stat().st_mtime - decided / 1000
        yield "The script's video is ready, after the final reading", f"{ready:.1f} s", "2 s"
        yield "That run's folder", f"{megabytes(run):.0f} MB", "100 MB"


def seconds_to_use(site):
    with chromium() as browser:
        page = browser.new_page()
        began = time.perf_counter()
        page.goto(next(site.glob("games/*/index.html")).as_uri())
        turn = page.locator("[id^=turn-]:has(summary)").last
        turn.locator("summary").last.click()
        turn.locator("details[open] pre").first.wait_for()
        return time.perf_counter() - began


def main():
    known = {case.command for case in CASES}
    wanted = set(sys.argv[1:]) or known
    if wanted - known:
        sys.exit(f"Only these can be timed: {', '.join(sorted(known))}")
    chosen = [case for case in CASES if case.command in wanted]
    heading = "Command", "Job", "Small, s", "Usual, s", "Large, s", "Growth", "Peak MB", "Goal"
    with shared_inputs() as inputs:
        print_table(heading, (row(inputs, case) for case in chosen))
        print_table(FIGURES, results(inputs))


if __name__ == "__main__":
    main()
