"""This Python's pip, with the user's own settings."""

import os
import subprocess
import sys
from pathlib import Path


class PipError(Exception):
    """Holds what pip said."""


def pip(*words: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--no-input", "--disable-pip-version-check", *words]
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise PipError(done.stderr.strip())
