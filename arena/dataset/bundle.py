"""One series or lone run as a bundle. It appears in the dataset whole, or not at all."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs

from actors.endings import BadInput
from actors.recorder.layout import SIZE
from arena.dataset import columns, rows
from arena.dataset.cleaning import Cleaner, Leak
from arena.dataset.copying import Copy, clean_json, copy_episode, copy_text, write_json
from arena.dataset.manifest import MANIFEST, file_entries
from arena.dataset.rows import Label
from arena.dataset.sources import SERIES_FILE, Source
from arena.record.state import iso
from arena.record.summary import Summary
from arena.runs.folders import slug
from arena.runs.starting import harness

MANIFEST_FORMAT = 2
_ALIKE = ("dataset_version", "benchmark", "model_id", "prompt_sha256", "tools_sha256")


@attrs.frozen(kw_only=True)
class Terms:
    tier: str = "community"
    submitted_by: str | None = None
    redact: bool = False


@attrs.frozen(kw_only=True)
class Bundle:
    path: str  # in the dataset
    size: int
    episodes: int
    problems: tuple[str, ...]  # why it may not be uploaded
    notes: tuple[str, ...]
    listing: dict[str, str] | None  # its entry in evaluation.json, if it is ranked


@attrs.frozen
class Refused:
    folder: Path
    reason: str
    leaks: Sequence[Leak] = ()


def make_bundle(source: Source, dataset: Path, terms: Terms) -> Bundle | Refused:
    """Raises `BadInput` if the source is damaged, and `OSError` if the dataset is unwritable."""
    runs = source.read()
    if not runs:
        return Refused(source.folder, "No episode has ended. `arena resume` continues it.")
    cleaner = Cleaner.for_run(runs[0].summary.started, redact=terms.redact)
    with tempfile.TemporaryDirectory(prefix=".staging-", dir=dataset) as staging:
        folder = Path(staging, "bundle")
        folder.mkdir()
        copies = [copy_episode(run, folder, cleaner) for run in runs]
        if source.is_series:
            _copy_series_files(source.folder, folder, copies, cleaner)
        if cleaner.leaks and not terms.redact:
            reason = "It holds a secret or a personal detail. --redact replaces each of these."
            return Refused(source.folder, reason, list(dict.fromkeys(cleaner.leaks)))
        bundle = _describe(source, folder, copies, cleaner, terms)
        target = dataset / bundle.path
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            shutil.move(target, Path(staging, "replaced"))
        folder.rename(target)
    return bundle


def _copy_series_files(source: Path, folder: Path, copies: list[Copy], cleaner: Cleaner) -> None:
    for playbook in source.glob("playbook-after-episode-*.md"):
        copy_text(playbook, folder, cleaner)
    series = clean_json(source / SERIES_FILE, cleaner)
    places = {copy.summary.started.id: copy.folder.name for copy in copies}
    try:
        for attempt in series["results"]:  # one that did not count is listed, but has no folder
            attempt["folder"] = places.get(attempt.get("run"))
    except (KeyError, TypeError, AttributeError):
        raise BadInput(f"{source / SERIES_FILE} has no list of results.") from None
    write_json(folder / SERIES_FILE, series)


def _describe(
    source: Source, folder: Path, copies: list[Copy], cleaner: Cleaner, terms: Terms
) -> Bundle:
    """Add the tables and the manifest to the copied files."""
    first = copies[0].summary
    series_id = source.id_of(first)
    label = Label(
        path=f"{_shelf(first)}/{series_id}",
        series_id=series_id,
        episodes=source.episodes_planned(first),
        tier=terms.tier,
        submitted_by=terms.submitted_by,
    )
    problems = tuple(_problems(copies, label))
    ranked = not problems and not first.started.forked_from
    _write_tables(folder, copies, label, ranked)
    files = file_entries(folder)
    manifest = {
        "format": MANIFEST_FORMAT,
        "path": label.path,
        "kind": "series" if source.is_series else "run",
        "id": series_id,
        "dataset_version": rows.dataset_version(first),
        "benchmark": rows.benchmark_name(first),
        "model_id": rows.model_id(first),
        "episodes": len(copies),
        "tier": terms.tier,
        "submitted_by": terms.submitted_by,
        "packaged_at": iso(time.time_ns() // 1_000_000),
        "packaged_with": harness()["commit"],
        "publishable": not problems,
        "problems": problems,
        "scrub": {
            "replaced": cleaner.replaced,
            "dropped_fields": cleaner.dropped_fields,
            "findings": [],  # a bundle that has any is never written
        },
        "slimmed": {
            "image_references": sum(copy.image_references for copy in copies),
            "image_files": sum("/images/" in file["path"] for file in files),
            "deltas_dropped": 0,  # a journal keeps none
            "video_height": SIZE[1] if any(copy.has_video for copy in copies) else None,
        },
        "files": files,
    }
    write_json(folder / MANIFEST, manifest)
    listing = {"id": series_id, "model": rows.model_id(first), "map": first.started.title}
    return Bundle(
        path=label.path,
        size=sum(file["bytes"] for file in files),
        episodes=len(copies),
        problems=problems,
        notes=tuple(
            f"The video of episode {copy.number} is left out, since it may show what was redacted."
            for copy in copies
            if copy.video_withheld
        ),
        listing=listing if ranked else None,
    )


def _write_tables(folder: Path, copies: list[Copy], label: Label, ranked: bool) -> None:
    episodes = [rows.episode_row(copy, label) for copy in copies]
    for copy, episode in zip(copies, episodes, strict=True):
        columns.EPISODES.write(copy.folder, [episode])
        columns.TIMELINE.write(copy.folder, rows.timeline_rows(copy, label))
        columns.SCORES.write(copy.folder, [rows.score_row(copy, label, ranked)])
    columns.SERIES.write(folder, [rows.series_row(copies[0].summary, episodes, label)])


def _shelf(summary: Summary) -> str:
    """The folder of one version, benchmark and model."""
    minor = re.search(r"\d+\.\d+", summary.started.benchmark.get("version") or "")
    model = "--".join(map(slug, filter(None, rows.model_id(summary).split("/")[-3:])))
    return f"v{minor[0] if minor else '0-trial'}/{slug(rows.benchmark_name(summary))}/{model}"


def _problems(copies: list[Copy], label: Label) -> Iterator[str]:
    if len(copies) < label.episodes:
        yield f"Only {len(copies)} of its {label.episodes} episodes have ended."
    if not all(copy.summary.started.benchmark.get("version") for copy in copies):
        yield "It is a trial: the code that played it is not a listed version of the benchmark."
    identities = [rows.identity(copy.summary, label) for copy in copies]
    for column in _ALIKE:
        if len({identity[column] for identity in identities}) > 1:
            yield f"Its episodes differ in {column}."
