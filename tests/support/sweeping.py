"""Sweeps of the toy games, and a real Dask cluster on loopback to play them on."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

from arena.runs.reading import read_run
from tests.support.commands import invoke
from tests.support.toy_games import model, until, write_config


def sweep_config(folder, server, names=("press-1",), kind="toy", key=None, **table):
    models = [model(server, name) | ({"api_key_env": key} if key else {}) for name in names]
    return write_config(folder, kind, sweep={"models": models, **table})


def sweep(config, *options):
    return invoke("sweep", config, "--out", config.parent / "runs", "--json", *options)


def results(done):
    """What must be the same wherever and however a sweep was played."""
    varying = ("run_dir", "estimated_cost_usd")
    return [{k: v for k, v in e.items() if k not in varying} for e in done.json["episodes"]]


def most_at_once(done):
    runs = [read_run(Path(episode["run_dir"]))[1] for episode in done.json["episodes"]]
    spans = [(run.started_at, run.attempts[-1].last_at) for run in runs]
    return max(sum(start <= moment <= end for start, end in spans) for moment, _ in spans)


@contextlib.contextmanager
def cluster(folder, workers):
    """`workers` gives each one's options by its name, which is also its WORKER_KEY.

    Yields the scheduler's address, and the workers' processes by name.
    """
    with contextlib.ExitStack() as stack:

        def dask(name, *arguments):
            (folder / name).mkdir()
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"],
                cwd=folder / name,
                env=os.environ | {"WORKER_KEY": name},
                stderr=stack.enter_context((folder / f"{name}.log").open("wb")),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        common = ["--scheduler-file", file, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes = {"scheduler": dask("scheduler", "scheduler", "--port", "0", *common)}
        for name, options in workers.items():
            scratch = ["--local-directory", folder / name]
            processes[name] = dask(name, "worker", "--no-nanny", *common, *scratch, *options)

        def ready():
            assert all(process.poll() is None for process in processes.values())
            logs = ((folder / f"{name}.log").read_bytes() for name in workers)
            return all(b"Registered to" in log for log in logs)

        until(ready)
        yield json.loads(file.read_bytes())["address"], processes
