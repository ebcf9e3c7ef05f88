"""Asking for each game's analysis, and putting it in the game's folder."""

import contextlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs
import trio

from actors.endings import BadInput, Ended
from actors.events import Event
from actors.journal.files import FORMAT, load_picture, replace_file
from actors.model.cost.purse import Purse
from actors.model.cost.spending import Spending
from actors.model.events import Replied, RequestFailed
from actors.model.messages import StopReason
from actors.model.one_off import ask_once
from actors.scrub import Private, own_words_of, scrub
from arena.analysis.analyst import analyst_for
from arena.analysis.dossier import SYSTEM_PROMPT, dossier
from arena.analysis.neighbours import Neighbours, runs_near
from arena.record.folder import ABOUT_ANALYSIS, ANALYSIS
from arena.runs.folders import locked
from arena.site.sources import DAMAGE, Source, find_sources, why_damaged
from arena.site.stories import read_story
from arena.site.values import Json
from tools.content import Content, Text

CHARACTERS_A_TOKEN = 2  # of the model's context budget. JSON is dense, and the reply needs room.

Tell = Callable[[str], None]


@attrs.define
class Analysed:
    written: list[Json] = attrs.Factory(list)
    skipped: dict[Path, str] = attrs.Factory(dict)
    had_one: int = 0
    spending: Spending = attrs.Factory(Spending)
    stopped: str | None = None


@attrs.frozen(kw_only=True)
class Order:
    folder: Path
    beside: Sequence[Path]  # where the other games are
    config: Path | None
    overrides: Sequence[str]
    again: bool


def analyse_folder(order: Order, tell: Tell) -> Analysed:
    """Every refusal comes before the first request."""
    sources, skipped = find_sources([order.folder])
    done, due = Analysed(skipped=skipped), []
    for source in sources:
        if (source.folder / ANALYSIS).exists() and not order.again:
            done.had_one += 1
        elif not source.finished:
            skipped[source.folder] = "It has no result yet."
        else:
            due.append((source, analyst_for(source, order.config, order.overrides)))
    neighbours = Neighbours(
        find_sources(order.beside)[0] if order.beside else runs_near(order.folder)
    )
    purses: dict[str, Purse] = {}  # by model, since each learns its own prices; one cap for all
    for source, analyst in due:
        fresh = Purse(analyst.endpoint, analyst.max_cost_usd, spending=done.spending)
        purse = purses.setdefault(repr(analyst), fresh)
        try:
            _analyse(source, purse, neighbours, done, tell)
        except Ended as ended:
            done.stopped = str(ended)
            break
        except BadInput as error:
            skipped[source.folder] = str(error)
    return done


def _analyse(
    source: Source, purse: Purse, neighbours: Neighbours, done: Analysed, tell: Tell
) -> None:
    endpoint = purse.endpoint
    try:
        story = read_story(source)
        others = neighbours.of(source, story)
        room = endpoint.settings.context_budget * CHARACTERS_A_TOKEN
        content: Content = (Text(dossier(story, others, room)),)
    except DAMAGE as error:
        raise BadInput(why_damaged(error)) from None
    if story.overview and endpoint.settings.images:
        with contextlib.suppress(OSError):  # a download may lack it
            content = (load_picture(source.folder, story.overview), *content)

    def watch(event: Event) -> None:
        if isinstance(event, RequestFailed):
            tell(f"The request failed: {event.error}")

    with locked(source.folder):  # which also shows, before paying, that it can be written in
        tell(f"{endpoint.model} is reading {source.folder}")
        replied = trio.run(
            lambda: ask_once(
                endpoint, content, system_prompt=SYSTEM_PROMPT, watch=watch, purse=purse
            )
        )
        own_words = own_words_of(story.card.title, endpoint.model, story.system_prompt)
        private = Private.here(endpoint.secrets, own_words)
        done.written.append(_write(source.folder, endpoint.model, replied, len(others), private))


def _write(folder: Path, model: str, replied: Replied, others: int, private: Private) -> Json:
    reply, charge = replied.message, replied.charge
    cut_off = reply.stop_reason is StopReason.LENGTH
    if not reply.text.strip():
        remedy = " Raise model.max_tokens." * cut_off
        raise BadInput(f"{model} replied without any text.{remedy}")
    mark = (
        f"> This is the reading of a model, `{model}`, from the record and from other games on the "
        f"map ({others}). It may be wrong, and neither it nor its cost is part of the result."
    )
    end = "\n\n> The reply was cut off at its limit." * cut_off
    text = scrub(f"{mark}\n\n{reply.text.strip()}{end}\n", private)
    about = {
        "model": scrub(model, private),
        "other_games": others,
        "cut_off": cut_off,
        "tokens": charge.usage and charge.usage.total,
        "cost_usd": charge.dollars,
        "cost_source": charge.source,
    }
    try:
        replace_file(folder / ANALYSIS, text.encode(errors="replace"))
        replace_file(folder / ABOUT_ANALYSIS, json.dumps({"format": FORMAT, **about}).encode())
    except OSError as error:
        raise BadInput(f"Cannot write it ({error.strerror}), so here it is:\n{text}") from None
    return {"file": str(folder / ANALYSIS), **about}
