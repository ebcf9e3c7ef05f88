"""Values to HTML. Every template escapes all that it is given."""

import functools
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup

from arena.record.prose import clock_text
from arena.site import charts
from arena.site.ranking import ROUNDS, Board
from arena.site.values import Card, Story

MOST_CHARACTERS = 100_000  # of one text; the record has the rest

# A model's Markdown gets its lists and emphasis, but no HTML, picture or link.
_MARKDOWN = MarkdownIt("js-default").disable(["image", "link", "autolink", "reference"])


def game_page(story: Story, pictures: set[str]) -> bytes:
    """`pictures` are those that the page's folder has."""
    curves = list(charts.curves(story))
    return _render("game.html", "../../", story=story, curves=curves, pictures=pictures)


def front_pages(
    title: str, boards: Sequence[Board], cards: Sequence[Card]
) -> Iterator[tuple[str, bytes]]:
    """Each page but the games' own, with its name. The first board is the home page too."""
    shared = {"title": title, "boards": boards, "cards": cards}
    for board in boards:
        yield board_page(board), _render("board.html", "", board=board, **shared)
    yield "index.html", _render("board.html", "", board=next(iter(boards), None), **shared)
    yield "games.html", _render("games.html", "", **shared)
    yield "method.html", _render("method.html", "", **shared)


def board_page(board: Board) -> str:
    map_key = None if board.on_scale else board.rows[0].games[0].map
    name = ascii((board.original, board.terms, map_key))
    return f"board-{hashlib.sha256(name.encode()).hexdigest()[:12]}.html"


def _render(template: str, root: str, **values: Any) -> bytes:
    page = _environment().get_template(template).render(root=root, **values)
    return page.encode(errors="replace")


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "clock": clock_text,
        "day": _day,
        "dollars": dollars,
        "figure": figure,
        "markdown": _markdown,
        "short": _short,
        "tick": _tick,
        "words": lambda name: str(name).replace("_", " "),
    }
    environment.globals |= {"charts": charts, "board_page": board_page, "ROUNDS": ROUNDS}
    return environment


def figure(value: object) -> str:
    match value:
        case None:
            return "unknown"
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return f"{round(value, 2):,}".removesuffix(".0")
        case Mapping():
            return ", ".join(f"{str(k).replace('_', ' ')} {figure(v)}" for k, v in value.items())
        case list() | tuple():
            return ", ".join(map(figure, value))
    return str(value)


def dollars(usd: float | None, list_prices: bool = False) -> str:
    if usd is None:
        return "unknown"
    places = 2 if usd == 0 or usd >= 0.1 else 3 if usd >= 0.01 else 4
    return f"{'~' * list_prices}${usd:,.{places}f}"


def _tick(value: float) -> str:
    return f"{value / 1000:,g}k" if abs(value) >= 1000 else f"{value:g}"


def _day(unix_ms: int) -> str:
    return datetime.fromtimestamp(unix_ms / 1000, UTC).strftime("%Y-%m-%d")


def _short(text: str, most: int = MOST_CHARACTERS) -> str:
    return text if len(text) <= most else f"{text[:most]}… [{len(text) - most:,} more characters]"


def _markdown(text: str) -> Markup:
    tokens = _MARKDOWN.parse(_short(text))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # below the page's own
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
        token.attrs.pop("style", None)  # a table's alignment, which the page's policy forbids
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
