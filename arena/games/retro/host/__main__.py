"""A core's process. Its one argument is a scratch folder; requests come on stdin."""

import contextlib
import io
import mmap
import os
import queue
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from arena.games.retro.host.machine import Machine
from arena.games.retro.host.messages import PICTURE_FILE, Garbled, Inflow, Refused, Reply, encoded

CATCH_UP_SECONDS = 0.25  # after a longer stall, the lost time is not made up in a rush


def main(scratch: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the harness decides how a run stops
    # Cores print, so the replies move out of their way.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(reply: Reply) -> None:
        with contextlib.suppress(BrokenPipeError):  # `_listen` is about to end us
            replies.write(encoded(reply))
            replies.flush()

    with (scratch / PICTURE_FILE).open("r+b") as file:
        shared = mmap.mmap(file.fileno(), 0)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    source = os.fdopen(os.dup(0), "rb")
    threading.Thread(target=_listen, args=(source, requests, scratch), daemon=True).start()
    try:
        machine = Machine(requests.get(), shared)
    except Refused as refusal:
        send(Reply(refusal, 0, (0, 0), [], None))
        return
    send(machine.reply(machine.about()))
    _serve(machine, requests, send)


def _listen(source: io.BufferedReader, requests: queue.SimpleQueue[Any], scratch: Path) -> None:
    inflow = Inflow()
    with contextlib.suppress(Garbled, OSError):
        while more := source.read1(1 << 16):
            inflow.add(more)
            while (request := inflow.take()) is not None:
                requests.put(request)
    # The harness was killed. Leave nothing behind, even if the core is hung.
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _serve(
    machine: Machine, requests: queue.SimpleQueue[Any], send: Callable[[Reply], None]
) -> None:
    due = 0.0  # when the next frame is, once the machine runs freely
    while True:
        if machine.free and (now := time.monotonic()) >= due:
            machine.step()
            due = (due if now - due < CATCH_UP_SECONDS else now) + 1 / machine.fps
        try:
            request = requests.get(timeout=max(0, due - time.monotonic()) if machine.free else None)
        except queue.Empty:
            continue
        try:
            answer = machine.serve(request)
        except Refused as refusal:
            answer = refusal
        send(machine.reply(answer))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except SystemExit as reason:
        print(reason, file=sys.stderr, flush=True)
    os._exit(0)  # a core's own threads could keep an orderly exit waiting
