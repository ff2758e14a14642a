"""Compare our image of some assembly with what GNU as and ld make, without compression or relaxation."""

import re
import subprocess

from sysy_compiler.machine.assembler.layout import assemble
from sysy_compiler.semantics.runtime import RUNTIME

TOOLS = AS, LD, OBJCOPY = [f"riscv64-linux-gnu-{tool}" for tool in ("as", "ld", "objcopy")]
BASE = 0x200000
_CALLED = (*RUNTIME, "_sysy_starttime", "_sysy_stoptime", "memset", "memcpy", "memmove")
_LIBRARY = "".join(f".weak {name}\n{name}: ret\n" for name in _CALLED)
_SCRIPT = """SECTIONS {{
    .text {base} : {{ *(.text .text.*) }}
    .data {data} : {{
        *(.rodata .rodata.* .srodata .srodata.*) . = ALIGN(4096);
        *(.sdata .sdata.*) *(.sbss .sbss.*) *(.data .data.*) *(.bss .bss.*) *(COMMON)
    }}
    /DISCARD/ : {{ *(.eh_frame) }}
}}"""


def difference(text, target, folder):
    """The first place where the code or the data differ, or None."""
    image = assemble(text, BASE, target, _LIBRARY)
    code, data = _build(text, target, image.data_start, folder)
    if code != image.text:
        at = next((n for n, (a, b) in enumerate(zip(code, image.text, strict=False)) if a != b), None)
        line = None if at is None else image.line_at(BASE + at)
        return "the code's length" if line is None else f"line {line + 1}: " + text.split("\n")[line]
    memory = bytearray(image.end - image.data_start)
    for address, stretch in image.data:
        memory[address - image.data_start : address - image.data_start + len(stretch)] = stretch
    return None if memory.rstrip(b"\0") == data.rstrip(b"\0") else "the data"


def _build(text, target, data_start, folder):
    # An `.attribute` would turn compression on, and the flag `M` lets ld merge equal constants.
    text = re.sub(r'(?m)^\s*\.attribute.*|,\s*"aMS?",.*', lambda found: ',"a"' * (found[0][0] == ","), text)
    (folder / "a.s").write_text(f"{text}\n", encoding="utf-8")
    (folder / "b.s").write_text(_LIBRARY)
    (folder / "a.ld").write_text(_SCRIPT.format(base=BASE, data=data_start))
    for command in (
        *([AS, f"-march={target.value}g_zba_zbb", "-mno-relax", f"{n}.s", "-o", f"{n}.o"] for n in "ab"),
        [LD, f"-melf{target.bits}lriscv", "--no-relax", "-T", "a.ld", "a.o", "b.o", "-o", "a.out"],
        *([OBJCOPY, "-O", "binary", "-j", f".{part}", "a.out", part] for part in ("text", "data")),
    ):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[:2000]
    return (folder / "text").read_bytes(), (folder / "data").read_bytes()
