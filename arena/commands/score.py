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
    """Show the 0-100 score and its three parts, for a run or for given figures."""
    from arena.runs.scoring import score_brief, score_of_figures, score_of_run

    given = (scale, map_name, net_worth, population, popularity)
    if folder and given == (None,) * len(given):
        earned, text, code = score_of_run(folder)
    elif (
        folder
        or not (scale and map_name)
        or net_worth is None
        or population is None
        or popularity is None
    ):
        raise click.UsageError(
            "Give either DIR, or all of --scale, --map, --net-worth, --population and --popularity."
        )
    else:
        earned, text, code = score_of_figures(
            scale, map_name, seed, net_worth, population, popularity
        )
    terminal.conclude(score_brief(earned, text), text, as_json=as_json)
    return code
