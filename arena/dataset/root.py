"""The files at the top of a dataset: its card, and the list of the series that are ranked."""

import json
from collections.abc import Iterable
from importlib import resources
from pathlib import Path
from typing import Any

from actors.endings import BadInput
from actors.journal.files import replace_file
from arena.runs.folders import require_plain_files

CARD, EVALUATION = "README.md", "evaluation.json"
_ABOUT = (
    "Only the series listed here are ranked. Remove an entry to keep its files but not its rank."
)

Listing = dict[str, str]


def check_dataset_folder(folder: Path) -> None:
    """A dataset can be added to. Any other folder with files in it is somebody's work."""
    if (folder / EVALUATION).is_file():
        require_plain_files(folder)  # it may be a download, and its card may be uploaded
        with_listings((folder / EVALUATION).read_bytes(), ())
    elif folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise BadInput(f"{folder} is neither empty nor a dataset. Give --out a new folder.")


def add_to_root(folder: Path, listings: Iterable[Listing]) -> None:
    """A card that is there stays, as its owner may have written on it."""
    evaluation = folder / EVALUATION
    before = evaluation.read_bytes() if evaluation.exists() else None
    replace_file(evaluation, with_listings(before, listings))
    if not (folder / CARD).exists():
        replace_file(folder / CARD, (resources.files(__package__) / "card.md").read_bytes())


def with_listings(evaluation: bytes | None, listings: Iterable[Listing]) -> bytes:
    try:
        listed: Any = json.loads(evaluation) if evaluation else {"about": _ABOUT, "series": []}
        known = {entry["id"] for entry in listed["series"]}
        listed["series"] += [listing for listing in listings if listing["id"] not in known]
    except (ValueError, KeyError, TypeError) as error:
        raise BadInput(f"The dataset's {EVALUATION} is damaged: {error!r}") from None
    return (json.dumps(listed, indent=1) + "\n").encode()
