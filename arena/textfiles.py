"""Reading the files that users write by hand: configs, profiles, briefings and build files."""

import re
import tomllib
from pathlib import Path
from typing import Any

from actors.endings import BadInput

MOST_CHARACTERS = 1_000_000
# Such a line is never quoted: a key that was pasted in by mistake must not reach a log.
_MAY_HOLD_A_KEY = re.compile(r"api_?key|[\w-]{20}", re.IGNORECASE)


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"{path} is over 1 MB, so it is not the right file.")
    return text


def read_tables(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {error}.{_hint(text, error)}") from None


def _hint(text: str, error: Exception) -> str:
    """The line at fault, spelt so that a character such as a no-break space can be seen."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else text.rpartition("\n")[2]
    shown = "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in line[:100])
    quoted = f" The line is: {shown}" if place and not _MAY_HOLD_A_KEY.search(line) else ""
    return _advice(line, str(error)) + quoted


def _advice(line: str, error: str) -> str:
    if "\\" in line:
        return " Put a Windows path in 'single quotes'."
    if error.startswith("Invalid value"):
        return ' Text goes in "straight quotes", and true and false are in lower case.'
    if error.startswith(("Cannot declare", "Cannot overwrite")):
        return " A table or a key comes only once: change the first, and delete this one."
    return ""
