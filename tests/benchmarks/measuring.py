"""How every benchmark runs a process, times it and prints its table. Linux only."""

import os
import re
import select
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.commands import ARENA

FIGURES = ("Measure", "Figure", "Goal")
LOOK_SECONDS = 0.01


def cpu_seconds(pid):
    # The kernel's id for a process's CPU clock. /proc counts only in hundredths of a second.
    return time.clock_gettime(~pid << 3 | 2)


def resident_mb(pid):
    return _memory_mb(pid, "VmRSS")


def peak_mb(pid):
    return _memory_mb(pid, "VmHWM")


def _memory_mb(pid, field):
    """0 for a process that has ended."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    found = re.search(rf"{field}:\s*(\d+)", status)
    return int(found[1]) * 1024 / 1e6 if found else 0


class Child:
    """A process whose `seconds` and `peak_mb` are known once it has been waited for."""

    def __init__(self, command, **options):
        self.started = time.monotonic()
        self.process = subprocess.Popen([*map(str, command)], **options)
        self.seconds, self.peak_mb, self._usage = None, 0, None

    def cpu_seconds(self):
        """After its end, this includes the processes that it waited for."""
        if self._usage:
            return self._usage.ru_utime + self._usage.ru_stime
        return cpu_seconds(self.process.pid)

    def resident_mb(self):
        return resident_mb(self.process.pid)

    def wait(self, expected=0):
        """`expected` is its exit code, or None for any."""
        # The peak is watched, since the one in its final usage is never less than our own.
        ended = os.pidfd_open(self.process.pid)
        self.peak_mb = peak_mb(self.process.pid)
        while not select.select([ended], [], [], LOOK_SECONDS)[0]:
            self.peak_mb = max(self.peak_mb, peak_mb(self.process.pid))
        self.seconds = time.monotonic() - self.started
        os.close(ended)
        _, status, self._usage = os.wait4(self.process.pid, 0)
        code = self.process.returncode = os.waitstatus_to_exitcode(status)
        assert expected in (code, None), (self.process.args, code)
        return self


def timed(*arguments):
    """An `arena` command that must succeed, as a finished `Child` with its `stdout`."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as stdout, tempfile.TemporaryFile() as log:
        child = Child([*ARENA, *arguments], stdout=stdout, stderr=log).wait(expected=None)
        stdout.seek(0)
        log.seek(0)
        child.stdout = stdout.read()
        assert child.process.returncode == 0, (arguments, child.stdout, log.read()[-2000:])
    return child


def megabytes(folder, pattern="*"):
    return sum(path.stat().st_size for path in folder.rglob(pattern) if path.is_file()) / 1e6


def print_table(heading, rows):
    """In Markdown. Each row is printed as it comes, since the next may take minutes."""
    print(_line(heading), "|---" * len(heading) + "|", sep="\n", flush=True)
    for row in rows:
        print(_line(row), flush=True)
    print(flush=True)


def _line(cells):
    return "| " + " | ".join("" if cell is None else str(cell) for cell in cells) + " |"
