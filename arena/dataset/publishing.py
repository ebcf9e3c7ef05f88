"""From a folder of runs to a dataset, and the account of how that went."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from arena.dataset.bundle import Bundle, Refused, Terms, make_bundle
from arena.dataset.root import add_to_root, check_dataset_folder
from arena.dataset.sources import Source, sources_in
from tools.fields import MISSHAPEN

_MOST_LEAKS_SHOWN = 20


@attrs.define
class Publication:
    dataset: Path
    bundles: list[Bundle] = attrs.Factory(list)
    refused: list[Refused] = attrs.Factory(list)
    pull_request: str | None = None

    @property
    def may_upload(self) -> bool:
        return not self.refused and not any(bundle.problems for bundle in self.bundles)

    def brief(self) -> dict[str, Any]:
        """What --json prints."""
        return {
            "dataset_dir": str(self.dataset.resolve()),
            "bundles": [
                {
                    "path": bundle.path,
                    "episodes": bundle.episodes,
                    "bytes": bundle.size,
                    "publishable": not bundle.problems,
                    "ranked": bundle.listing is not None,
                    "problems": bundle.problems,
                    "notes": bundle.notes,
                }
                for bundle in self.bundles
            ],
            "refused": [
                {
                    "folder": str(refused.folder),
                    "reason": refused.reason,
                    "findings": [attrs.asdict(leak) for leak in refused.leaks],
                }
                for refused in self.refused
            ],
            "pull_request": self.pull_request,
        }

    def lines(self) -> Iterator[str]:
        for bundle in self.bundles:
            episodes = f"{bundle.episodes} episode{'s' * (bundle.episodes != 1)}"
            yield f"Wrote {self.dataset / bundle.path} ({episodes}, {bundle.size / 1e6:.1f} MB)"
            yield from (f"  {note}" for note in bundle.notes)
            yield from (f"  Not ranked, and not for upload. {why}" for why in bundle.problems)
        for refused in self.refused:
            yield f"Refused {refused.folder}. {refused.reason}"
            yield from (f"  {leak}" for leak in refused.leaks[:_MOST_LEAKS_SHOWN])
            if more := refused.leaks[_MOST_LEAKS_SHOWN:]:
                yield f"  and {len(more)} more, which --json lists"


def publish_folder(folder: Path, dataset: Path, terms: Terms) -> Publication:
    """Of several runs or series, one that is refused does not hold back the others."""
    publication = Publication(dataset)
    try:
        check_dataset_folder(dataset)
        sources = sources_in(folder, dataset)
        dataset.mkdir(parents=True, exist_ok=True)
        for source in sources:
            try:
                made = _bundle_of(source, dataset, terms)
            except BadInput as error:
                if len(sources) == 1:
                    raise
                made = Refused(source.folder, str(error))
            if isinstance(made, Refused):
                publication.refused.append(made)
            else:
                publication.bundles.append(made)
                add_to_root(dataset, [made.listing] if made.listing else [])
    except OSError as error:
        raise BadInput(f"Cannot publish {folder} to {dataset}: {error}") from None
    return publication


def _bundle_of(source: Source, dataset: Path, terms: Terms) -> Bundle | Refused:
    try:
        return make_bundle(source, dataset, terms)
    except MISSHAPEN as error:  # free JSON in a journal, which does not fit its column
        raise BadInput(f"{source.folder} is damaged ({type(error).__name__}: {error}).") from None
