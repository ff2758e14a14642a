"""The memory of a process and its workers, from Linux's /proc."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent


def own_megabytes(pid):
    """Resident memory of one process."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) / 1024 for line in lines if line.startswith("VmRSS:"))


def megabytes(pid):
    """Resident memory, with that of all its descendants. Pages that they share count in each."""
    total = 0.0
    with suppress(OSError):
        total += own_megabytes(pid)
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(megabytes, children.read_text().split()))
    return total


def peak_megabytes(command):
    peak = 0.0
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak
