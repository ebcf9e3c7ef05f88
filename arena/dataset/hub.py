"""Offering bundles to a dataset on the Hugging Face Hub, always as a pull request."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from actors.endings import BadInput
from arena.dataset.bundle import Bundle
from arena.dataset.root import CARD, EVALUATION, with_listings


class UploadFailed(Exception):
    pass


class Hub:
    def __init__(self, repo: str) -> None:
        """Refuses what can be refused before anything is packed or sent."""
        try:
            import huggingface_hub
        except ImportError:
            raise BadInput('--upload needs an extra: pip install "arena-harness[hub]"') from None
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", repo):
            raise BadInput(f'--upload takes a dataset as "owner/name", not "{repo}".')
        if not huggingface_hub.get_token():
            raise BadInput("--upload needs a token: run `hf auth login`, or set HF_TOKEN.")
        self._repo, self._api = repo, huggingface_hub.HfApi()

    def offer(self, dataset: Path, bundles: Sequence[Bundle], submitted_by: str) -> str | None:
        """The pull request's address, or None if the repository has all this already."""
        from huggingface_hub import CommitOperationAdd

        files: dict[str, Path | bytes] = {
            path.relative_to(dataset).as_posix(): path
            for bundle in bundles
            for path in sorted((dataset / bundle.path).rglob("*"))
            if path.is_file()
        }
        try:
            listings = [bundle.listing for bundle in bundles if bundle.listing]
            files[EVALUATION] = with_listings(self._theirs(EVALUATION), listings)
            if not self._theirs(CARD):
                files[CARD] = dataset / CARD
            commit = self._api.create_commit(
                self._repo,
                [CommitOperationAdd(name, content) for name, content in files.items()],
                commit_message=f"Add {len(bundles)} series from {submitted_by}",
                commit_description="\n".join(f"- {bundle.path}" for bundle in bundles),
                repo_type="dataset",
                create_pr=True,
            )
        except Exception as error:  # its transports share no base class
            raise UploadFailed(str(error) or type(error).__name__) from error
        return commit.pr_url

    def _theirs(self, name: str) -> bytes | None:
        from huggingface_hub.errors import RemoteEntryNotFoundError

        with tempfile.TemporaryDirectory() as cache:
            try:
                path = self._api.hf_hub_download(
                    self._repo, name, repo_type="dataset", cache_dir=cache
                )
            except RemoteEntryNotFoundError:
                return None
            return Path(path).read_bytes()
