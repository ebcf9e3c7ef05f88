from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.folder_argument
@click.option(
    "--out",
    type=terminal.path,
    required=True,
    help="The dataset's folder: a new one, or one to add to.",
)
@click.option(
    "--redact",
    is_flag=True,
    help="Replace secrets and personal details, instead of refusing a run that holds one.",
)
@click.option("--upload", metavar="REPO", help="Open a pull request on this Hugging Face dataset.")
@click.option("--submitted-by", metavar="NAME", help="Who offers the runs. It is made public.")
@click.option(
    "--tier",
    type=click.Choice(["community", "official"]),
    default="community",
    show_default=True,
    help="Official is for the runs of the dataset's owner.",
)
@terminal.json_option
@terminal.exits
def publish(
    folder: Path,
    out: Path,
    redact: bool,
    upload: str | None,
    submitted_by: str | None,
    tier: str,
    as_json: bool,
) -> terminal.Exit:
    """Make a scrubbed dataset bundle of a run, a series or a sweep."""
    from actors.endings import BadInput
    from arena.dataset.bundle import Terms
    from arena.dataset.hub import Hub, UploadFailed
    from arena.dataset.publishing import publish_folder

    name = " ".join((submitted_by or "").split())
    if upload is not None and not name:
        raise BadInput("--upload needs --submitted-by NAME.")
    hub = None if upload is None else Hub(upload)
    done = publish_folder(folder, out, Terms(tier=tier, submitted_by=name or None, redact=redact))
    code, ending = terminal.Exit.VERDICT if done.refused else terminal.Exit.DONE, []
    if hub and not done.may_upload:
        code, ending = terminal.Exit.VERDICT, ["Nothing was uploaded."]
    elif hub:
        try:
            done.pull_request = hub.offer(out, done.bundles, name)
            ending = [f"Pull request: {done.pull_request or 'none, as nothing was new'}"]
        except UploadFailed as error:
            code = terminal.Exit.RESUMABLE
            ending = [f"The upload failed: {error}", "The same command tries again."]
    terminal.conclude(done.brief(), "\n".join([*done.lines(), *ending]), as_json=as_json)
    return code
