from pathlib import Path

import click

from arena import terminal


@click.command()
@click.argument("folder", metavar="[DIR]", type=terminal.path, required=False)
@click.option("--scale", type=click.Choice(["crusader-bench", "town"], case_sensitive=False))
@click.option("--map", "map_name", metavar="NAME", help="oasis, desert or sinkhole.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The layout, on the town scale.")
@click.option("--net-worth", type=click.IntRange(0, 10**12))
@click.option("--population", type=click.IntRange(0, 10**6))
@click.option("--popularity", type=click.IntRange(0, 100))
@terminal.json_option
@terminal.exits
def score(
    folder: Path | None,
    scale: str | None,
    map_name: str | None,
    seed: int,
    net_worth: int | None,
    population: int | None,
    popularity: int | None,
    as_json: bool,
) -> terminal.Exit:
    """Show the 0-100 score and its three parts.

    It is that of the run in DIR, or of the figures that you give.
    """
    from arena.runs.scoring import score_brief, score_of_figures, score_of_run

    figures = [net_worth, population, popularity]
    given = [figure for figure in figures if figure is not None]
    if folder and not (scale or map_name or given):
        earned, text, code = score_of_run(folder)
    elif not folder and scale and map_name and given == figures:
        earned, text, code = score_of_figures(scale, map_name, seed, *given)
    else:
        raise click.UsageError(
            "Give either DIR, or all of --scale, --map, --net-worth, --population and --popularity."
        )
    terminal.conclude(score_brief(earned, text), text, as_json=as_json)
    return code
