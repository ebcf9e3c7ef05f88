from collections.abc import Iterable
from typing import Any

import click

from arena import terminal


@click.command()
@click.argument("games", metavar="[GAME]...", nargs=-1)
@click.option(
    "--accept",
    "change",
    type=click.Choice(["major", "minor", "patch", "relock"], case_sensitive=False),
    help="List the code as it stands. Major: the task or the score changed. Minor: prompts, tools "
    "or run rules. Patch: a fix. Relock: nothing that a player could notice.",
)
@click.option("--note", default="", help="What changed. It goes with --accept.")
@terminal.json_option
@terminal.exits
def version(games: tuple[str, ...], change: str | None, note: str, as_json: bool) -> terminal.Exit:
    """Show each game's benchmark version, or accept a new one.

    With no GAME, --accept is for each of Arena's own games whose code is not listed.
    """
    from actors.endings import BadInput
    from arena import versions
    from arena.plugins import find_plugin, installed

    if bool(change) != bool(note.strip()):
        raise BadInput('--accept and --note go together: --accept patch --note "What changed".')
    kinds = [kind.strip().casefold() for kind in games] or sorted(installed())
    packages = {kind: find_plugin(kind).package for kind in kinds}
    if change:
        own = (package for package in packages.values() if package.startswith("arena."))
        _accept(packages.values() if games else own, change, note.strip())
    found: dict[str, dict[str, Any]] = {
        kind: {
            "version": versions.benchmark_of(package).version,
            "fingerprint": versions.fingerprint(package),
            "current": versions.current_version(package),
        }
        for kind, package in packages.items()
    }
    lines = (_line(kind, **facts) for kind, facts in found.items())
    terminal.conclude({"games": found}, "\n".join(lines), as_json=as_json)
    return terminal.Exit.DONE


def _accept(packages: Iterable[str], change: str, note: str) -> None:
    from arena import versions

    # All are worked out before any is written, since one may be refused.
    accepted = {
        package: versions.next_version(versions.current_version(package), change)
        for package in packages
        if not versions.benchmark_of(package).version
    }
    for package, new in accepted.items():
        versions.accept(package, new, note)
        terminal.complain(f"Listed {new} in {versions.versions_file(package)}")
    if not accepted:
        terminal.complain("Nothing to accept: the code is listed already.")


def _line(kind: str, version: str | None, fingerprint: str, current: str | None) -> str:
    remark = "" if version == current else f"  the newest version is {current}"
    return f"{kind:<10} {version or 'trial':<14} {fingerprint[:12]}{remark}"
