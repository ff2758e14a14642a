"""`memset`, `memcpy` and `memmove` at each alignment, and at lengths around each loop's stride."""

import pytest

from support.llvm_programs import assemble, define
from support.running import run_assembly

WORDS = 120
LENGTHS = [0, 1, 3, 4, 5, 8, 15, 16, 17, 32, 33, 47]


@pytest.mark.parametrize("constant_length", [True, False])
@pytest.mark.parametrize(
    ("name", "dest", "source"),
    [
        *(("memset", dest, 0) for dest in (2, 3)),
        *(("memcpy", dest, source) for dest in (2, 3) for source in (60,)),
        *(("memmove", dest, source) for dest, source in ((2, 3), (3, 2), (2, 4), (4, 2), (60, 2))),
    ],
)
def test_block_move(name, dest, source, constant_length):
    modules, calls, expected = [], [], ""
    for length in LENGTHS:
        words = list(range(WORDS))
        words[dest : dest + length] = [-1] * length if name == "memset" else words[source : source + length]
        expected += f"{WORDS}: {' '.join(map(str, words))}\n"
        operand = "i8 -1" if name == "memset" else f"ptr getelementptr (i32, ptr @data, i64 {source})"
        size = 4 * length if constant_length else "%n"
        data = f"@data = private global [{WORDS} x i32] [{', '.join(f'i32 {n}' for n in range(WORDS))}]\n"
        move = (
            f"call void @llvm.{name}(ptr getelementptr (i32, ptr @data, i64 {dest}), {operand}, i64 {size})"
        )
        show = f"call void @putarray(i32 {WORDS}, ptr @data)"
        modules.append(data + define(f"void @fn.move{length}(i64 %n)", move, show, "ret void"))
        calls.append(f"call void @fn.move{length}(i64 {4 * length})")
    modules.append(define("i32 @fn.main()", *calls, "ret i32 0"))
    assert run_assembly(assemble(modules)).stdout == expected
