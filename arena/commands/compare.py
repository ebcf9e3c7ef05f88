from pathlib import Path

import click

from arena import terminal


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=terminal.path)
@terminal.json_option
@terminal.exits
def compare(folders: tuple[Path, ...], as_json: bool) -> terminal.Exit:
    """Say whether one model is better than another.

    Takes any mix of runs, series, sweeps and bundles.
    """
    from actors.endings import BadInput
    from arena.compare import report
    from arena.compare.differences import comparisons
    from arena.compare.games import read_games

    games, notes = read_games(folders)
    every = comparisons(games)
    notes += [
        f"Left out {alone.tallies[0].player}, the only player on: {report.title(alone.terms)}."
        for alone in every
        if not alone.differences
    ]
    for note in notes:
        terminal.complain(note)
    if not (found := [comparison for comparison in every if comparison.differences]):
        raise BadInput(
            "A comparison needs two players on the same game, version, clock and scale. Play "
            "another model, or a script such as random. `arena site` shows one player's results."
        )
    terminal.conclude(
        {"comparisons": list(map(report.brief, found)), "notes": notes},
        "\n\n".join("\n".join(report.lines(comparison)) for comparison in found),
        as_json=as_json,
    )
    return terminal.Exit.DONE
