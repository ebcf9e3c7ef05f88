from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.config_argument
@terminal.set_option
@terminal.out_option
@terminal.json_option
@click.option(
    "--report", type=terminal.path, help="Also write a scrubbed report here, for a bug ticket."
)
@terminal.exits
def doctor(
    config: Path, overrides: tuple[str, ...], out: Path, as_json: bool, report: Path | None
) -> terminal.Exit:
    """Check the machine, the model's endpoint and the game.

    Says how to mend each fault. A model is sent one small request, which is billed.
    """
    import attrs
    import trio

    from actors.endings import BadInput
    from actors.findings import Finding
    from arena import doctor as checks
    from arena.config import read_config
    from arena.runs.foreground import until_stopped

    if report and report.exists():
        raise BadInput(f"--report: {report} is there already. Delete it, or give another name.")
    if report and not report.absolute().parent.is_dir():
        raise BadInput(f"--report: {report.parent} is not a folder.")
    settings = read_config(config, overrides)
    findings: list[Finding] = []
    finished = trio.Event()

    def tell(finding: Finding) -> None:
        findings.append(finding)
        click.echo(terminal.printable(checks.line(finding)), err=as_json)

    async def examine() -> None:
        await checks.examine(settings, out, tell)
        finished.set()

    trio.run(until_stopped, examine)
    if not finished.is_set():
        raise KeyboardInterrupt
    failed = sum(not finding.passed for finding in findings)
    verdict = f"{failed} of {len(findings)} checks failed." if failed else "Every check passed."
    if report:
        try:
            report.write_text(checks.report(settings, findings), encoding="utf-8")
        except OSError as error:
            raise BadInput(f"The report could not be written: {error}") from error
        verdict += f" The report is in {report}."
    data = {"passed": not failed, "checks": [attrs.asdict(finding) for finding in findings]}
    terminal.conclude(data, verdict, as_json=as_json)
    return terminal.Exit.VERDICT if failed else terminal.Exit.DONE
