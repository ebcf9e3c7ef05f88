from pathlib import Path

import click

from arena import terminal


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=terminal.path)
@click.option(
    "--out",
    type=terminal.path,
    required=True,
    help="The site's folder: a new one, or a site to bring up to date.",
)
@click.option("--title", default="Leaderboard", show_default=True, help="The home page's heading.")
@terminal.json_option
@terminal.exits
def site(folders: tuple[Path, ...], out: Path, title: str, as_json: bool) -> terminal.Exit:
    """Build a static leaderboard, with a page for each game.

    Takes runs, series, sweeps, bundles and a download of the Crusader Bench dataset.
    """
    from arena.site.building import build_site

    def progress(done: int, of: int) -> None:
        if done % 100 == 0:
            terminal.complain(f"{done:,} of {of:,} pages")

    built = build_site(folders, out, title, progress)
    for folder, reason in built.skipped.items():
        terminal.complain(f"Skipped {folder}: {reason}")
    index = out.resolve() / "index.html"
    lines = [f"Games: {len(built.cards):,}. Boards: {len(built.boards):,}. Open {index}"]
    if trials := sum(card.version is None for card in built.cards):
        lines.append(f"Shown but not ranked, since the code was no listed version: {trials:,}.")
    brief = {
        "site_dir": str(index.parent),
        "games": len(built.cards),
        "boards": len(built.boards),
        "pages_made": built.made,
        "skipped": [{"run_dir": str(run), "reason": why} for run, why in built.skipped.items()],
    }
    terminal.conclude(brief, "\n".join(lines), as_json=as_json)
    return terminal.Exit.DONE if built.cards else terminal.Exit.BAD_INPUT
