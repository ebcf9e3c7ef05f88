from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.folder_argument
@terminal.json_option
@terminal.exits
def timing(folder: Path, as_json: bool) -> terminal.Exit:
    """Show where a run's time went, and its slowest pauses."""
    from arena.runs.reading import read_run
    from arena.timing import report

    entries, summary = read_run(folder)
    pauses = report.pauses(entries)
    worst = pauses[: report.WORST_PAUSES]
    data = {
        "seconds": report.time_spent(summary),
        "longest_step": report.longest_step(summary),
        "pauses": len(pauses),
        "ticks_lost": summary.ticks_lost,
        "worst_pauses": worst,
    }
    heading = report.pause_heading(len(pauses), summary.ticks_lost)
    lines = [report.time_line(summary), heading, *report.pause_table(worst)]
    terminal.conclude(data, "\n".join(lines), as_json=as_json)
    return terminal.Exit.DONE
