from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.config_argument
@terminal.port_option
@click.option("--scored", is_flag=True, help="Record and score an outside agent's run.")
@click.option("--human", is_flag=True, help="Record and score a person's game.")
@terminal.set_option
@terminal.out_option
@terminal.exits
def serve(
    config: Path, port: int, scored: bool, human: bool, overrides: tuple[str, ...], out: Path
) -> terminal.Exit:
    """Serve a game to a browser, HTTP clients and MCP.

    Prints {"url": ..., "watch_url": ...} when it is ready. Without --scored or --human it is
    free play, with save, load and reset.
    """
    from arena.config import read_config
    from arena.web.foreground import serve_in_foreground
    from arena.web.host import Mode
    from arena.web.sessions import open_session

    mode = Mode.HUMAN if human else Mode.AGENT if scored else Mode.FREE
    with open_session(read_config(config, overrides), mode, port, out) as session:
        return serve_in_foreground(session)
