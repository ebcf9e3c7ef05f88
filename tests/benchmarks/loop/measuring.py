"""Watching another process's CPU time and memory, on Linux."""

import os
import re
import subprocess
import time
from pathlib import Path


class Child:
    def __init__(self, command, **options):
        self._started = time.monotonic()
        self.process = subprocess.Popen([*map(str, command)], **options)
        self._usage = None
        self.seconds = None

    def cpu_seconds(self):
        if self._usage:
            return self._usage.ru_utime + self._usage.ru_stime
        # The kernel's id for a process's CPU clock. /proc counts only in hundredths of a second.
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def resident_mb(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text(encoding="utf-8")
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024 / 1e6

    @property
    def peak_mb(self):
        return self._usage.ru_maxrss * 1024 / 1e6

    def wait(self, expected=0):
        _, status, self._usage = os.wait4(self.process.pid, 0)
        self.seconds = time.monotonic() - self._started
        self.process.returncode = os.waitstatus_to_exitcode(status)
        assert self.process.returncode == expected, (self.process.args, self.process.returncode)
        return self


def print_table(heading, rows):
    rows = [heading, *rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        print(first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), sep="   ")
    print(flush=True)
