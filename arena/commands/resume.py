from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.folder_argument
@terminal.set_option
@terminal.json_option
@terminal.trace_option
@terminal.watch_option
@terminal.port_option
@terminal.exits
def resume(
    folder: Path, overrides: tuple[str, ...], as_json: bool, trace: bool, watch: bool, port: int
) -> terminal.Exit:
    """Continue a stopped or killed episode, series or sweep."""
    from actors.endings import BadInput

    is_sweep, is_series = (folder / "sweep.json").exists(), (folder / "series.json").exists()
    if watch and (is_sweep or is_series):
        raise BadInput("--watch is for one episode, not a series or a sweep.")
    if is_sweep:
        from arena.sweep.foreground import resume_sweep

        return resume_sweep(folder, overrides, trace=trace, as_json=as_json)
    if is_series:
        from arena.series.foreground import play_series
        from arena.series.playing import open_series

        with open_series(folder, overrides) as series:
            return play_series(series, trace=trace, as_json=as_json)

    from arena.runs.foreground import play_in_foreground
    from arena.runs.playing import open_run

    with open_run(folder, overrides) as run:
        if run.episode and run.episode.past.from_outside:
            from arena.web.foreground import serve_again

            return serve_again(run, port)
        return play_in_foreground(
            run, trace=trace, as_json=as_json, watch_port=port if watch else None
        )
