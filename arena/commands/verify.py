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
    import trio

    from arena.dataset.manifest import MANIFEST, altered_file
    from arena.runs.folders import require_run, runs_under
    from arena.runs.verifying import Verdict, combined, verify_run

    if not (found := runs_under(folder)):
        require_run(folder)  # which says what it is instead
    verdicts = {}
    for run in found:
        terminal.complain(f"Verifying {run}")
        verdicts[run] = trio.run(verify_run, run, overrides)
    altered = {
        manifest.parent: Verdict("failed", difference)
        for manifest in folder.rglob(MANIFEST)
        if (difference := altered_file(manifest.parent))
    }
    verdict = combined(verdicts | altered)
    runs = [{"run_dir": str(run.resolve()), **each.brief()} for run, each in verdicts.items()]
    text = f"{verdict.status.replace('_', ' ').capitalize()}. {verdict.reason}"
    terminal.conclude({**verdict.brief(), "runs": runs}, text, as_json=as_json)
    return terminal.Exit.DONE if verdict.passed else terminal.Exit.VERDICT
