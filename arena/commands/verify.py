from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.folder_argument
@terminal.set_option
@terminal.json_option
@terminal.exits
def verify(folder: Path, overrides: tuple[str, ...], as_json: bool) -> terminal.Exit:
    """Replay a run, and compare it with what it claims.

    DIR may also be a series, a sweep or a bundle. No model is asked.
    """
    from arena.runs.verifying import verify_folder

    verdict, verdicts = verify_folder(folder, overrides, terminal.complain)
    runs = [{"run_dir": str(run.resolve()), **each.brief()} for run, each in verdicts.items()]
    text = f"{verdict.status.replace('_', ' ').capitalize()}. {verdict.reason}"
    terminal.conclude({**verdict.brief(), "runs": runs}, text, as_json=as_json)
    return terminal.Exit.DONE if verdict.passed else terminal.Exit.VERDICT
