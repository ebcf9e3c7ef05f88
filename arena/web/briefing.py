"""What an outside player is told: how to reach this game, then what a model would be told."""

from http import HTTPStatus

from arena.web.host import MOST_CALLS, Host, Mode
from arena.web.refusal import Refusal
from tools.content import Content, Picture, Text

_HTTP = """\
## Playing over HTTP

List the tools, with their parameters:

    curl -s {url}/api/tools

Call one. `X-Agent` is your name in the log:

    curl -s {url}/api/tools/{first} -H 'X-Agent: me' -d '{{}}'

Make up to {most} calls as one turn:

    curl -s {url}/api/turn -d '{{"calls": [{{"name": "{first}", "arguments": {{}}}}]}}'

A reply holds text and pictures. Download a picture from its `url`, and look at it; `?image=1` \
puts it in the reply instead, as base64. `ok` is false if the call was refused, and `error` says \
why. MCP is at {url}/mcp, and every route is described at {url}/api/openapi.json."""

_KEYS = """\
The keys also have routes of their own:

    curl -s '{url}/api/screen?format=png' -o screen.png
    curl -s {url}/api/key -d '{{"key": "{key}", "times": 1}}'
    curl -s {url}/api/keys -d '{{"keys": ["{key}", "{key}"]}}'
    curl -s {url}/api/wait -d '{{"ms": 1000}}'"""

_SAVES = """\
Save and load with `{{"name": "mine"}}` at {url}/api/save and {url}/api/load. \
{url}/api/slots lists the saves."""

_CLOCKS = {
    "never_paused": "The game never pauses: it runs on between your calls, and that time counts.",
    "paused": "The game is paused between turns, so thinking costs no game time.",
    "stepped": "The game stands still between turns, so thinking costs no game time.",
}


def turn_rules(host: Host, batch: str) -> str:
    """`batch` names the way to make several calls at once."""
    rules, seconds = host.game.rules, host.started.budget_ticks / host.started.ticks_per_second
    lines = [
        f"One call is one turn. So are several calls sent together with {batch}: they run in "
        f"order, and {rules.actions} of them may be actions.",
        _CLOCKS[host.started.clock],
    ]
    if rules.minimum_seconds >= 1:
        lines.append(
            f"A turn that acts or looks lasts at least {rules.minimum_seconds:g} game seconds, so "
            "send your actions together. If it does not end with a look, an observation follows."
        )
    if not host.game.briefing.handbooks:
        lines.append('Where the briefing below says "reply", read "turn". Just start calling.')
    if host.mode is Mode.FREE:
        lines.append("This is free play: there is no score and no time limit, and others may act.")
    else:
        lines.append(
            f"This run is recorded. It ends after {seconds:,.0f} game seconds, when the reply says "
            "`ended` and gives the result. Play until then. There is no load or reset."
        )
    return "\n".join(f"- {line}" for line in lines)


def game_text(host: Host, language: str | None = None, *, whole: bool = True) -> Content:
    handbooks = host.game.briefing.handbooks
    languages = [*handbooks] or ["en"]
    chosen = (language or languages[0]).strip().casefold()
    if chosen not in languages:
        hint = f"Choose from: {', '.join(languages)}."
        raise Refusal(HTTPStatus.BAD_REQUEST, f'There is no briefing in "{chosen}".', hint)
    if handbooks:
        return (Text(handbooks[chosen].text if whole else handbooks[chosen].controls),)
    return (Text(host.game.briefing.system_prompt), *(host.guide if whole else ()))


def http_briefing(host: Host, url: str, language: str | None, *, whole: bool) -> str:
    parts = [_HTTP.format(url=url, first=host.game.tools[0].name, most=MOST_CALLS)]
    if host.game.keys:
        parts.append(_KEYS.format(url=url, key=next(iter(host.game.keys.pad))))
    if host.mode is Mode.FREE:
        parts.append(_SAVES.format(url=url))
    parts.append(f"## Turns\n\n{turn_rules(host, '`/api/turn`')}")
    parts += (
        f"Picture, to download and look at: {url}/api/{part.path}"
        if isinstance(part, Picture)
        else part.text
        for part in game_text(host, language, whole=whole)
    )
    return "\n\n".join(parts) + "\n"
