from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.config_argument
@terminal.set_option
@terminal.out_option
@terminal.json_option
@terminal.trace_option
@terminal.watch_option
@terminal.port_option
@terminal.exits
def episode(
    config: Path,
    overrides: tuple[str, ...],
    out: Path,
    as_json: bool,
    trace: bool,
    watch: bool,
    port: int,
) -> terminal.Exit:
    """Play one episode: game, score, record, interview."""
    from arena.config import read_config
    from arena.runs.foreground import play_in_foreground
    from arena.runs.playing import open_run
    from arena.runs.starting import start_run

    with open_run(start_run(read_config(config, overrides), out), trusted=True) as run:
        return play_in_foreground(
            run, trace=trace, as_json=as_json, watch_port=port if watch else None
        )
