"""Join an instrumented program's assembly to the machine, by redirecting calls that it has no other use for.

`putarray` reports and ends the run, `getfarray` peeks at the input, and `getarray` fetches the settings.
A report is no part of any stream, so nothing that a program prints can pass for one.
"""

import re

from sysy_compiler.machine.runtime.library import PEEK, REPORT

_TARGETS = {
    "putarray": REPORT,
    "getfarray": PEEK,
    "getarray": "checked.settings",
    "_sysy_starttime": "checked.starttime",
    "_sysy_stoptime": "checked.stoptime",
}
_CALL = re.compile(rf"^(\s*(?:call|tail)\s+)({'|'.join(_TARGETS)})(?=\s|$)", re.MULTILINE)


def link(assembly: str, timers: dict[int, int]) -> str:
    """`timers` turns the line that a timer is given back into the source's."""
    lines = [_CALL.sub(lambda call: call[1] + _TARGETS[call[2]], assembly), ".text", ".p2align 2"]
    for timer in ("starttime", "stoptime"):
        lines.append(f"checked.{timer}:")
        for ours, theirs in timers.items():
            other = f".L.checked.{timer}.{ours}"
            lines += [f"li t0, {ours}", f"bne a0, t0, {other}", f"li a0, {theirs}"]
            lines += [f"tail _sysy_{timer}", f"{other}:"]
    return "\n".join(lines)


def with_settings(linked: str, reverse: int, stop_after: int) -> str:
    """The first `reverse` choices of order go right to left. The run stops after choice `stop_after`."""
    lines = [f"li t0, {reverse}", "sw t0, 0(a0)", f"li t0, {stop_after}", "sw t0, 4(a0)", "li a0, 2", "ret"]
    return "\n".join([linked, "checked.settings:", *lines, ""])
