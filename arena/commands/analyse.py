from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.folder_argument
@click.option(
    "--config",
    type=terminal.path,
    help="A config whose [model] is the analyst. Default: the model that played.",
)
@terminal.set_option
@click.option(
    "--beside",
    metavar="DIR",
    type=terminal.path,
    multiple=True,
    help="Where the other games are. Default: in DIR, or beside it if it is one run. Repeatable.",
)
@click.option("--again", is_flag=True, help="Replace an analysis that is there already.")
@terminal.json_option
@terminal.exits
def analyse(
    folder: Path,
    config: Path | None,
    overrides: tuple[str, ...],
    beside: tuple[Path, ...],
    again: bool,
    as_json: bool,
) -> terminal.Exit:
    """Have a model read a finished game and write analysis.md.

    DIR is a run, or a series, sweep or folder of runs.
    """
    from arena.analysis.writing import Order, analyse_folder

    order = Order(folder=folder, beside=beside, config=config, overrides=overrides, again=again)
    done = analyse_folder(order, terminal.complain)
    for run, reason in done.skipped.items():
        terminal.complain(f"Skipped {run}: {reason}")
    cost, estimated = done.spending.interview.cost_usd, done.spending.interview.estimated_usd
    lines = [f"Wrote {one['file']}" for one in done.written]
    if done.had_one:
        lines.append(f"Analysed already: {done.had_one:,}. --again replaces an analysis.")
    lines.append(f"Cost, apart from play: {'unknown' if cost is None else f'${cost:,.4f}'}")
    if estimated:
        lines.append(f"Requests that failed may have cost about ${estimated:,.4f} more.")
    if done.stopped:
        lines += [f"Stopped: {done.stopped}", "The same command, without --again, does the rest."]
    brief = {
        "analyses": done.written,
        "cost_usd": cost,
        "estimated_cost_usd": estimated,
        "skipped": [{"run_dir": str(run), "reason": why} for run, why in done.skipped.items()],
        "reason": done.stopped,
    }
    terminal.conclude(brief, "\n".join(lines), as_json=as_json)
    if done.stopped:
        return terminal.Exit.RESUMABLE
    return terminal.Exit.DONE if done.written or done.had_one else terminal.Exit.BAD_INPUT
