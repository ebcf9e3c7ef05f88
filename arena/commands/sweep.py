from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.config_argument
@terminal.set_option
@terminal.out_option
@terminal.json_option
@terminal.trace_option
@terminal.exits
def sweep(
    config: Path, overrides: tuple[str, ...], out: Path, as_json: bool, trace: bool
) -> terminal.Exit:
    """Play models × maps × seeds, on this machine or a Dask cluster."""
    from arena.sweep.foreground import start_sweep

    return start_sweep(config, overrides, out, trace=trace, as_json=as_json)
