from pathlib import Path

import click

from arena import terminal


@click.command()
@click.argument("config", type=terminal.path, required=False)
@click.option("--url", help="Play the game of a running `arena serve`, in place of CONFIG.")
@click.option("--scored", is_flag=True, help="Record and score the run.")
@click.option("--agent", default="", help="The name in the log. Default: the client's own.")
@terminal.port_option
@terminal.set_option
@terminal.out_option
@terminal.exits
def mcp(
    config: Path | None,
    url: str | None,
    scored: bool,
    agent: str,
    port: int,
    overrides: tuple[str, ...],
    out: Path,
) -> terminal.Exit:
    """Serve a game's tools over MCP, on standard input and output."""
    if (config is None) == (url is None):
        raise click.UsageError("Give either CONFIG or --url.")
    if url is not None and (scored or overrides or port):
        raise click.UsageError("With --url, give --scored, --set and --port to `arena serve`.")
    import trio

    from arena.web.mcp.stdio import speak

    if config is None:
        from arena.web.mcp.relay import relay_to

        async def relay() -> None:
            await speak(await relay_to(url or "", agent))

        trio.run(relay)
        return terminal.Exit.DONE

    from arena.config import read_config
    from arena.web.foreground import run_beside
    from arena.web.host import Mode
    from arena.web.mcp.tools import mcp_server
    from arena.web.sessions import open_session

    mode = Mode.AGENT if scored else Mode.FREE
    with open_session(read_config(config, overrides), mode, port, out) as session:
        return run_beside(session, lambda: speak(mcp_server(session.host, session.saving, agent)))
