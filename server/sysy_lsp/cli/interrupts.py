"""Ctrl-C, and every other request to end, as one `KeyboardInterrupt` whose cleaning up is left in peace."""

import _thread
import signal
import sys
import time

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
_CLEANING_SECONDS = 2.0
"""For so long after one interrupt, others are ignored."""

_interrupted_at: float | None = None


def was_interrupted() -> bool:
    """Python turns an interrupt at a bad moment, as while it makes a class, into some other exception."""
    return _interrupted_at is not None


def _interrupt(*_: object) -> None:
    global _interrupted_at
    if _interrupted_at is None or time.monotonic() > _interrupted_at + _CLEANING_SECONDS:
        _interrupted_at = time.monotonic()
        raise KeyboardInterrupt


class Interrupts:
    def __init__(self, owns_process: bool) -> None:
        self._owns_process = owns_process
        self._usual_hook = sys.unraisablehook
        # One that is ignored, as under `nohup`, stays so.
        self._usual = {n: handler for n in _SIGNALS if (handler := signal.getsignal(n)) != signal.SIG_IGN}

    def __enter__(self) -> None:
        sys.unraisablehook = self._on_unraisable
        for number in self._usual:
            signal.signal(number, _interrupt)

    def __exit__(self, *_: object) -> None:
        global _interrupted_at
        for number, handler in self._usual.items():
            # The interpreter's own ending would answer Ctrl-C with a traceback.
            signal.signal(number, signal.SIG_IGN if self._owns_process else handler)
        if not self._owns_process:
            sys.unraisablehook, _interrupted_at = self._usual_hook, None

    def _on_unraisable(self, lost: "sys.UnraisableHookArgs") -> None:
        """An interrupt that lands in a finaliser goes no further, so it is sent again."""
        global _interrupted_at
        if lost.exc_type is KeyboardInterrupt:
            _interrupted_at = None
            _thread.start_new_thread(_thread.interrupt_main, (next(iter(self._usual)),))
        elif lost.exc_type is not MemoryError and not was_interrupted():
            self._usual_hook(lost)
