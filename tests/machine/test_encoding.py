"""Our bytes are those of GNU as and ld."""

import subprocess
from itertools import product

import pytest

from support.running import both_levels, require
from support.toolchain import ROOT
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.machine.assembler.layout import assemble
from sysy_compiler.semantics.runtime import RUNTIME
from sysy_compiler.target.instructions import Form, Op
from sysy_compiler.target.registers import NAMES

AS, LD, OBJCOPY = (f"riscv64-linux-gnu-{tool}" for tool in ("as", "ld", "objcopy"))
BASE = 0x10000
ONLY_UOPS = {Op.FLI, Op.FRAME, Op.ARGUMENT, Op.FARGUMENT}
REGISTERS = {"x": NAMES[:32], "f": NAMES[32:], "-": [None] * 32}
TWELVE_BITS = [-2048, -2047, -33, -32, -1, 0, *(1 << bit for bit in range(11)), 31, 2047]
IMMEDIATES = {
    **dict.fromkeys([Op.SLLI, Op.SRLI, Op.SRAI], (0, 1, 31, 32, 63)),
    **dict.fromkeys([Op.SLLIW, Op.SRLIW, Op.SRAIW], (0, 1, 16, 31)),
    Op.LUI: (0, 1, 0x7FFFF, 0x80000, 0xFFFFF),
    Op.LI: (*TWELVE_BITS, 2048, -2049, 4096, 0x12345800, 2**31 - 2049, 2**31 - 2048, 2**31 - 1, -(2**31)),
}
FAR = [-(2**31), -2052, -2048, -4, 0, 2044, 2048, 4096, 2**31 - 2052]


@pytest.fixture
def gnu(tmp_path):
    """Gives the code and the data as the GNU tools make them, with the sections in our order."""
    require(AS, LD, OBJCOPY)

    def build(text, data_start):
        (tmp_path / "a.s").write_text(f".option norvc\n.option norelax\n{text}\n", encoding="utf-8")
        data = " ".join(f". = ALIGN(8); *({name})" for name in (".sdata", ".sbss", ".data", ".bss"))
        (tmp_path / "a.ld").write_text(
            f"SECTIONS {{ .text {BASE} : {{ *(.text) }} .data {data_start} : {{ {data} }} }}"
        )
        for command in (
            [AS, "-march=rv64gc", "-mabi=lp64d", "a.s", "-o", "a.o"],
            [LD, "--no-relax", "-T", "a.ld", "a.o", "-o", "a.out"],
            *([OBJCOPY, "-O", "binary", "-j", f".{part}", "a.out", part] for part in ("text", "data")),
        ):
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr[:2000]
        return (tmp_path / "text").read_bytes(), (tmp_path / "data").read_bytes()

    return build


def assert_same(gnu, text):
    image, lines = assemble(text, BASE), text.split("\n")
    code, data = gnu(text, image.data_start)
    for index, line in enumerate(image.lines):
        ours, theirs = (each[4 * index : 4 * index + 4] for each in (image.text, code))
        assert ours == theirs, lines[line]
    assert len(image.text) == len(code) > 0
    memory = bytearray(image.end - image.data_start)
    for address, stretch in image.data:
        memory[address - image.data_start : address - image.data_start + len(stretch)] = stretch
    assert memory.rstrip(b"\0") == data.rstrip(b"\0")


def register_choices(op):
    """Each mix of the first and last registers, then every register in every place."""
    numbers = [*product((0, 31), repeat=3), *((n, (n + 11) % 32, (n + 22) % 32) for n in range(32))]
    return [
        {field: REGISTERS[file][n] for field, file, n in zip("dab", op.files, chosen, strict=True)}
        for chosen in numbers
    ]


def reach(bits):
    return [-(1 << bits), -4, -2, 0, *(1 << bit for bit in range(1, bits)), (1 << bits) - 2]


def uses_of(op):
    template = op.form.template
    immediates = IMMEDIATES.get(op, TWELVE_BITS) if "{i}" in template else [None]
    distances = {Form.BRANCH: reach(12), Form.JUMP: reach(20), Form.CALL: FAR, Form.SYMBOL: FAR}
    # Repeats are dropped. `@` stands for the instruction's own address.
    return dict.fromkeys(
        f"{op.mnemonic} {template.format(**registers, i=i, label=f'@{to:+}', symbol=f'@{to:+}')}"
        for registers in register_choices(op)
        for i in immediates
        for to in distances.get(op.form, [0])
        # GNU as gives a large `li zero`, which does nothing, a needless second instruction.
        if op is not Op.LI or registers["d"] != "zero"
    )


def test_every_instruction_at_the_edges_of_its_operands(gnu):
    uses = [use for op in Op if op not in ONLY_UOPS for use in uses_of(op)]
    uses += ["ecall", *(f"jump @{to:+}, {scratch}" for to in FAR for scratch in ("ra", "t6"))]
    assert_same(gnu, "\n".join(f".L{n}: {use.replace('@', f'.L{n}')}" for n, use in enumerate(uses)))


def test_directives(gnu):
    assert_same(
        gnu,
        """
        .data
        bytes: .byte -128, 255, 0x7f  # a comment, with a colon: and a comma
        .p2align 1
        .half -32768, 65535
        .zero 5
        .p2align 3
        .word -2147483648, 4294967295, 0
        .dword -9223372036854775808, 18446744073709551615, bytes+0, large-8, small+4, start
        .bss
        large: .zero 1000
        .section .sbss, "aw", @nobits
        small: .zero 4
        .section .sdata, "aw", @progbits
        .word 7
        .text
        .globl start
        start: lla a0, large+996
        ret
        .p2align 4
        lla a0, small
        lla a0, bytes
        """,
    )


BUSY = """
int count = 3, seen; float scale = 1.5; int table[500][4] = {{1, 2}, {}, {-3}}; float zeros[3000];
int a0(int n) { if (n < 2) return n; return a0(n - 1) + a0(n - 2) % 1000000007; }
int main() {
    int local[900] = {1, 2, 3}, i = 0;
    getfarray(zeros);
    starttime();
    while (i < count) {
        table[i][1] = local[getint()] / 7 + a0(i);
        scale = -scale * zeros[i] + i;
        seen = seen + scale;
        i = i + 1;
    }
    stoptime();
    count = getch();
    putf("%d # %f: \\n", seen, scale);
    putarray(8, table);
    return seen;
}
"""
PROGRAMS = {"busy": BUSY} | {path.stem: path.read_text() for path in sorted(ROOT.glob("examples/*.sy"))}


@both_levels
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_compiled_program(gnu, name, options):
    library = "".join(f"{each}: ret\n" for each in (*RUNTIME, "_sysy_starttime", "_sysy_stoptime"))
    assert_same(gnu, f"{compile_text(PROGRAMS[name], options, jobs=0)}.text\n{library}")
