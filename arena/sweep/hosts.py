"""Where episodes are played, and what every such place does: check a job, and run its process."""

import io
import os
import pickle
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Protocol

import attrs

from actors.endings import BadInput
from arena.config import config_from
from arena.runs.playing import require_same_rules
from arena.runs.starting import source_for
from arena.sweep.messages import Finished, Job, Listener, Lost


class Host(Protocol):
    """This machine, or one worker of a cluster. Its methods block."""

    @property
    def name(self) -> str: ...

    @property
    def machine(self) -> str: ...

    @property
    def slots(self) -> int: ...

    def refusal(self, job: Job) -> str | None:
        """Why this job cannot be played here."""

    def play(self, job: Job, folder: Path, listener: Listener) -> None:
        """Until `listener` has had `Finished`, with every attempt in `folder`; or `Lost`."""


@attrs.frozen
class ThisMachine:
    slots: int
    name: str = "this machine"
    machine: str = attrs.Factory(socket.gethostname)

    def refusal(self, job: Job) -> str | None:
        return refusal(job)

    def play(self, job: Job, folder: Path, listener: Listener) -> None:
        run_job(job, folder, listener)


def refusal(job: Job) -> str | None:
    """Asked where the job would run, since that is where its key and its game must be."""
    try:
        config = config_from(job.tables)
        require_same_rules(config, job.version)
        source_for(config, config.make_game())
    except BadInput as error:
        return str(error)
    return None


def run_job(job: Job, folder: Path, listener: Listener) -> None:
    """A process to each episode: it gets a core, and takes no other episode with it if it dies."""
    with tempfile.TemporaryFile() as complaints:
        try:
            folder.mkdir(exist_ok=True)
            process = _start(folder, complaints)
        except OSError as error:
            raise Lost(f"Its process could not be started: {error.strerror}.") from None
        # Leaving closes the pipes, at which the episode stops, and then waits for it.
        with process:
            if _converse(process, job, listener):
                return
        complaints.seek(0)
        last_words = complaints.read().decode(errors="replace").strip().splitlines()[-1:]
    raise Lost(" ".join([f"Its process ended with code {process.returncode}.", *last_words]))


def _start(folder: Path, complaints: IO[bytes]) -> "subprocess.Popen[bytes]":
    # In a group of its own, so that Ctrl-C reaches the coordinator alone.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "arena.sweep.episode", folder],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=complaints,
        env={"OPENBLAS_NUM_THREADS": "1"} | os.environ,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _converse(process: "subprocess.Popen[bytes]", job: Job, listener: Listener) -> bool:
    """Whether the episode finished."""
    assert process.stdin and isinstance(process.stdout, io.RawIOBase)
    said: object = job
    finished = False
    with io.BufferedReader(process.stdout) as reports:
        while True:
            try:
                pickle.dump(said, process.stdin)
                report = pickle.load(reports)
            except (OSError, EOFError, pickle.UnpicklingError):
                return finished
            said, finished = listener(report), isinstance(report, Finished)
