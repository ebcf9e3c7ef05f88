"""Reading the files that users write by hand: configs, profiles, briefings and build files."""

import re
import tomllib
from pathlib import Path
from typing import Any

from actors.endings import BadInput

MOST_CHARACTERS = 1_000_000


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
    advice = " Put a Windows path in 'single quotes'." if "\\" in line else ""
    return advice + (f" The line is: {shown}" if place else "")
