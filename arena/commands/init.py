from pathlib import Path

import click

from arena import terminal

_PACKAGE = Path(__file__).parents[1]


@click.command()
@click.argument("folder", metavar="[DIR]", type=terminal.path, default=".")
@terminal.exits
def init(folder: Path) -> terminal.Exit:
    """Write config.toml and the example configs, to start from.

    They go in DIR, or else in this folder. A file that is there already is left as it is.
    """
    from actors.endings import BadInput

    starters = _starters()
    try:
        new = [name for name in starters if not (folder / name).exists()]
        for name in new:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(starters[name].read_bytes())
    except OSError as error:
        raise BadInput(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    lines = [f"{'Wrote' if name in new else 'Kept '} {folder / name}" for name in starters]
    play = terminal.arena_command("episode", str(folder / "config.toml"))
    terminal.conclude({}, "\n".join([*lines, f"To play: {play}"]), as_json=False)
    return terminal.Exit.DONE


def _starters() -> dict[Path, Path]:
    """Each file, by its place in the user's folder."""
    # A wheel carries them inside the package. A clone has them beside it.
    home = _PACKAGE / "starter" if (_PACKAGE / "starter").is_dir() else _PACKAGE.parent
    examples = [path for path in home.glob("examples/**/*") if path.suffix in (".toml", ".py")]
    return {path.relative_to(home): path for path in (home / "config.toml", *sorted(examples))}
