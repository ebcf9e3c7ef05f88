"""`arena site` over 1,000 runs, then after one more; and how soon a 250-turn page can be used.

The runs are copies of one whole game by the `reference` script, under 10 names and 100 seeds; or
of the run that is given as the argument. They take about 3 GB of disk with their site. The page is
that of a stand-in model that reasons, and takes a screenshot, in each of its 250 turns.
"""

import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.support.commands import arena
from tests.support.provider import Answer, Provider, serving
from tests.support.publishing import play
from tests.support.serving import chromium

RUNS = 1000


def copy(run, folder, number):
    target = shutil.copytree(run, folder / str(number), copy_function=os.link)
    first, rest = (run / "events.jsonl").read_bytes().split(b"\n", 1)
    line = json.loads(first)
    line["event"]["id"], config = str(number), line["event"]["config"]
    config["model"]["id"], config["game"]["seed"] = f"copy-{number % 10}", number // 10
    (target / "events.jsonl").unlink()
    (target / "events.jsonl").write_bytes(json.dumps(line).encode() + b"\n" + rest)


def seconds_to_build(runs, out, pages):
    began = time.perf_counter()
    done = arena("site", runs, "--out", out, "--json", ARENA_CACHE_DIR=str(out.parent / "cache"))
    assert done.json["pages_made"] == pages, done.stderr
    return time.perf_counter() - began


def seconds_to_use_a_long_page(folder):
    """From asking for the page until its last turn has opened a tool's result."""
    wait = ("wait_and_observe", {"seconds": 8, "screenshot": True})
    turn = Answer("Waiting.", (("status", {}), wait), thinking="The town needs wood. " * 60)
    with serving(Provider(lambda asked: turn if asked.replies else Answer("BEGIN"))) as server:
        address = server.base_url("anthropic")
        model = f'api = "anthropic", id = "stand-in", base_url = "{address}"'
        roomy = "context_budget = 10_000_000"
        run = play(
            folder, f"model = {{{model}, {roomy}}}\nrun.interview = false\nrun.video = false"
        )
    seconds_to_build(run, folder / "long", 1)
    with chromium() as browser:
        page = browser.new_page()
        began = time.perf_counter()
        page.goto(next((folder / "long").glob("games/*/index.html")).as_uri())
        page.click("#turn-250 summary >> nth=0")
        page.wait_for_selector("#turn-250 details[open] pre")
        return time.perf_counter() - began


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        runs, out = folder / "copies", folder / "site"
        run = Path(sys.argv[1]) if sys.argv[1:] else play(folder, 'model.id = "reference"')
        for number in range(RUNS):
            copy(run, runs, number)
        whole = seconds_to_build(runs, out, RUNS)
        copy(run, runs, RUNS)
        rows = (
            (f"arena site, {RUNS:,} runs", whole, 60),
            ("after one more run", seconds_to_build(runs, out, 1), 5),
            ("the page of a 250-turn game", seconds_to_use_a_long_page(folder), 1),
        )
        print(f"{'Measure':34}{'Figure':12}Goal")
        for measure, figure, goal in rows:
            print(f"{measure:34}{f'{figure:.2f} s':12}{goal} s")


if __name__ == "__main__":
    main()
