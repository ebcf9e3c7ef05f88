"""A served game as the user's foreground job."""

import contextlib
import json
import sys
import webbrowser
from collections.abc import Awaitable, Callable

import click
import trio

from actors.endings import BadInput
from arena.record.prose import verdict_lines
from arena.runs.foreground import how_to_go_on, play_with_progress, resume_command, until_stopped
from arena.runs.playing import OpenRun
from arena.terminal import Exit, complain, exit_for
from arena.web.host import Mode
from arena.web.http.address import new_address
from arena.web.http.server import listening
from arena.web.sessions import Session, host_of, result_of, scored

_INVITATIONS = {
    Mode.FREE: "Free play. Open {url} in a browser, or give an agent {url}/api/help",
    Mode.AGENT: "A scored run. Give the agent {url}/api/help",
    Mode.HUMAN: "A scored game for a person, at {url}",
}


def serve_in_foreground(session: Session) -> Exit:
    """The result stays on show after the game, until the user stops the server."""

    async def announce() -> None:
        address = session.address
        click.echo(json.dumps({"url": address.url, "watch_url": address.watch_url}))
        await trio.sleep_forever()

    return run_beside(session, announce)


def serve_again(run: OpenRun, port: int) -> Exit:
    return serve_in_foreground(scored(run, new_address(port)))


def run_beside(session: Session, companion: Callable[[], Awaitable[None]]) -> Exit:
    """Serve and play until `companion` returns, or the user stops it."""
    host, address = session.host, session.address

    async def play() -> None:
        host.close(await session.attempt())
        complain(_verdict(session))

    async def job() -> None:
        async with listening(host, session.saving, address), trio.open_nursery() as nursery:
            complain(_INVITATIONS[host.mode].format(url=address.url))
            complain(f"To watch: {address.watch_url}\nCtrl-C stops the server.")
            nursery.start_soon(play, name="episode")
            await companion()
            nursery.cancel_scope.cancel()

    trio.run(until_stopped, job)
    if session.run is None:
        return Exit.RESUMABLE if host.result else Exit.DONE
    if host.result is None:
        complain(_verdict(session))
    return exit_for(session.run.summary.ending.outcome)


async def play_watched(run: OpenRun, port: int, *, trace: bool) -> None:
    """An episode as ever, with a page on it."""
    try:
        address = new_address(port)
    except BadInput as error:
        raise BadInput(f"{error}\nTo play: {resume_command(run.folder, '--watch')}") from None
    host = host_of(run, Mode.WATCH)
    async with listening(host, None, address):
        complain(f"To watch: {address.watch_url}")
        if sys.stderr.isatty():
            trio.lowlevel.start_thread_soon(lambda: _open(address.watch_url), lambda _: None)
        await play_with_progress(run, [host.watch], trace=trace, game=host.shown_game)
        host.close(result_of(run))


def _open(url: str) -> None:
    """Never a text browser, which would take over the terminal."""
    with contextlib.suppress(webbrowser.Error):
        if type(browser := webbrowser.get()) is not webbrowser.GenericBrowser:
            browser.open(url)


def _verdict(session: Session) -> str:
    if session.run is None:
        return f"The game has ended. {(session.host.result or {}).get('reason')}"
    summary, folder = session.run.summary, session.run.folder
    advice = how_to_go_on(summary, folder)
    return "\n".join([*verdict_lines(summary), f"Folder: {folder}", *([advice] if advice else [])])
