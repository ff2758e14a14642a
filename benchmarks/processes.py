"""The memory of a process and its workers."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent


def own_megabytes(pid):
    """Resident memory of one process."""
    return psutil.Process(pid).memory_info().rss / 2**20


def megabytes(pid):
    """Resident memory, with that of all its descendants. Pages that they share count in each."""
    total = 0.0
    with suppress(psutil.Error):
        for each in [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]:
            total += own_megabytes(each)
    return total


def peak_megabytes(command):
    peak = 0.0
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak
