"""Comparing names as a person would, and quoting a wrong value in a message."""

import difflib
import itertools
import json
import re
import unicodedata
from collections.abc import Iterable

_LONGEST_NAME = 1000  # normalising takes time as the square of a run of accents


def nearest(wrong: str, names: Iterable[str]) -> str:
    """A sentence that offers the right name."""
    by_fold = {folded(name): name for name in names}
    wrong = folded(wrong[:80])
    close = difflib.get_close_matches(wrong, by_fold, n=1) or [
        name for name in by_fold if wrong and (wrong in name or name in wrong)
    ]
    if close:
        return f'Did you mean "{by_fold[close[0]]}"?'
    return f"Choose from: {', '.join(by_fold.values())}." if by_fold else "None is taken here."


def folded(name: str) -> str:
    """The same for any case or width of letter, and for spaces, hyphens or underscores."""
    normal = unicodedata.normalize("NFKC", name.strip()[:_LONGEST_NAME])
    return re.sub(r"[\s_-]+", "_", normal.strip().casefold())


def shown(value: object) -> str:
    """Only the start is encoded, since a value may be nested too deeply for the whole."""
    pieces = json.JSONEncoder(ensure_ascii=False, default=str).iterencode(value)
    text = whole_characters("".join(itertools.islice(pieces, 81)))
    return text if len(text) <= 80 else text[:77] + "..."


def whole_characters(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no encoder further on accepts."""
    return text.encode(errors="replace").decode()
