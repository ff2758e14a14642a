"""The half of the runtime library that runs in the machine, and the memory that it shares with the host.

Integers and characters are read and printed here, over large buffers. For the rest, a routine leaves its
arguments in the shared words and traps to `services`. No routine touches the stack or `ra`.

The text is for RV64, and `linking` adapts it to RV32. Each shared word has 8 bytes on both.
"""

from enum import IntEnum, unique

from sysy_compiler.machine.channel import CHUNK
from sysy_compiler.machine.emulator.memory import PAGE

ENTRY = ".L.start"
END = ".L.end"
"""A program that runs past its last instruction traps here."""
# No SysY program can name these three, which the checks call.
PEEK = "library.peek"
"""Gives the next byte of the input without taking it, or -1."""
PEEK_NUMBER = "library.peek_number"
"""The same, after it has taken the blanks before a number."""
REPORT = "library.report"
"""Takes a check, its site, the number of calls under way, and the record. It hands them to the parent, and
ends the program with the stack as it was. The record has `VALUES` numbers, then the site of each call."""
VALUES, MOST_CALLS = 8, 1 << 24
SWEEP = ".L.sweep"
"""Reads a word of each page from a0 up to a1, then traps."""

# The shared words, by index. Cursors are offsets into their buffers.
READ, FILLED, WRITTEN, SERVICE, RESULT, STACK_POINTER, SPARE, ARGUMENTS = range(8)
_DIGITS_END = 256
INPUT = PAGE
OUTPUT = INPUT + CHUNK
LIBRARY_BYTES = OUTPUT + CHUNK + PAGE
"""The last page takes the number that overfills the output."""


@unique
class Service(IntEnum):
    REFILL = 1
    FLUSH = 2
    GETFLOAT = 3
    GETFLOATS = 4
    PUTFLOAT = 5
    PUTFARRAY = 6
    PUTF = 7
    STARTTIME = 8
    STOPTIME = 9
    REPORT = 10
    EXIT = 11
    LONG = 12


LONG_OPERATIONS = ("mul", "div", "udiv", "mod", "umod", "ashl", "ashr", "lshr")
"""The 64-bit operations that `Service.LONG` does for RV32, by libgcc's names."""


# In every routine t0 is the shared words, t1 a buffer, t2 its cursor and t3 its limit.
SHARED = "<shared>"
"""Stands for the instructions that set t0, which depend on the target."""
_OPEN_INPUT = f"{SHARED}; li t1, {INPUT}; add t1, t1, t0; ld t2, {8 * READ}(t0); ld t3, {8 * FILLED}(t0)"
_CLOSE_INPUT = f"sd t2, {8 * READ}(t0)"
_OPEN_OUTPUT = f"{SHARED}; li t1, {OUTPUT}; add t1, t1, t0; ld t2, {8 * WRITTEN}(t0); li t3, {CHUNK}"


def trap(service: Service, arguments: int = 0) -> str:
    saves = "".join(f"sd a{n}, {8 * (ARGUMENTS + n)}(t0); " for n in range(arguments))
    return f"{saves}li t4, {service:d}; sd t4, {8 * SERVICE}(t0); ecall"


def _peek(label: str) -> str:
    """t4 = the next byte, or -1 at the end of the input. Taking that -1 does no harm."""
    return f"""
        bltu t2, t3, {label}.ready
        {trap(Service.REFILL)}; li t2, 0; ld t3, {8 * FILLED}(t0)
        li t4, -1; beq t3, zero, {label}.peeked
        {label}.ready:; add t4, t1, t2; lb t4, 0(t4); andi t4, t4, 255
        {label}.peeked:"""


def _skip_blanks(label: str) -> str:
    """Take bytes until t4 is one that is not a blank."""
    return f"""
        {label}:; {_peek(label)}
        addi t2, t2, 1
        li t5, 32; beq t4, t5, {label}
        addi t5, t4, -9; sltiu t5, t5, 5; bne t5, zero, {label}"""


def _read_int(label: str) -> str:
    """a2 = the next integer, or 0 if there is none."""
    return f"""
        li a2, 0; li a3, 1; li a4, 10
        {_skip_blanks(f"{label}.blank")}
        li t5, 43; beq t4, t5, {label}.digit
        li a3, -1; li t5, 45; beq t4, t5, {label}.digit
        li a3, 1; addi t2, t2, -1
        {label}.digit:; {_peek(f"{label}.digit")}
        addi t4, t4, -48; bgeu t4, a4, {label}.end
        mulw a2, a2, a4; addw a2, a2, t4; addi t2, t2, 1; j {label}.digit
        {label}.end:; mulw a2, a2, a3"""


def _put(register: str) -> str:
    return f"add t5, t1, t2; sb {register}, 0(t5); addi t2, t2, 1"


def _put_character(character: str) -> str:
    return f"li t4, {ord(character)}; {_put('t4')}"


def _commit(label: str) -> str:
    return f"""
        sd t2, {8 * WRITTEN}(t0); bltu t2, t3, {label}.room
        {trap(Service.FLUSH)}; ld t2, {8 * WRITTEN}(t0)
        {label}.room:"""


def _write_int(label: str) -> str:
    """Print a2. Its digits come lowest first, so they wait in the shared page."""
    return f"""
        bge a2, zero, {label}.size; {_put_character("-")}; sub a2, zero, a2
        {label}.size:; addi a3, t0, {_DIGITS_END}; mv a5, a3; li a4, 10
        {label}.split:; remu t4, a2, a4; divu a2, a2, a4; addi t4, t4, 48
        addi a3, a3, -1; sb t4, 0(a3); bne a2, zero, {label}.split
        {label}.copy:; lb t4, 0(a3); {_put("t4")}; addi a3, a3, 1; bne a3, a5, {label}.copy"""


PUT_STRING = f"""
    {_OPEN_OUTPUT}
    .L.putstr.next:; lb a1, 0(a0); beq a1, zero, .L.putstr.end
    {_put("a1")}; {_commit(".L.putstr")}; addi a0, a0, 1; j .L.putstr.next
    .L.putstr.end:"""

ROUTINES = f"""
    .text; .p2align 2
    {END}:; ecall

    {ENTRY}:; call main; {SHARED}; {trap(Service.EXIT, 1)}

    {SWEEP}:; lw t1, 0(a0); li t0, {PAGE}; add a0, a0, t0; bltu a0, a1, {SWEEP}; ecall

    getchar:; _sysy_getch:; getch:
    {_OPEN_INPUT}; {_peek(".L.getch")}; addi t2, t2, 1; {_CLOSE_INPUT}; mv a0, t4; ret

    _sysy_getint:; getint:; {_OPEN_INPUT}; {_read_int(".L.getint")}; {_CLOSE_INPUT}; mv a0, a2; ret

    _sysy_getarray:; getarray:; {_OPEN_INPUT}; {_read_int(".L.getarray.count")}; mv a6, a2; mv a7, a2
    .L.getarray.next:; bge zero, a7, .L.getarray.end
    {_read_int(".L.getarray.element")}; sw a2, 0(a0); addi a0, a0, 4; addi a7, a7, -1; j .L.getarray.next
    .L.getarray.end:; {_CLOSE_INPUT}; mv a0, a6; ret

    _sysy_putch:; putch:; {_OPEN_OUTPUT}; {_put("a0")}; {_commit(".L.putch")}; ret

    _sysy_putint:; putint:
    {_OPEN_OUTPUT}; addiw a2, a0, 0; {_write_int(".L.putint")}; {_commit(".L.putint")}; ret

    _sysy_putarray:; putarray:; {_OPEN_OUTPUT}; addiw a0, a0, 0; mv a2, a0; {_write_int(".L.putarray.count")}
    {_put_character(":")}
    .L.putarray.next:; {_commit(".L.putarray.next")}; bge zero, a0, .L.putarray.end
    lw a2, 0(a1); {_put_character(" ")}; {_write_int(".L.putarray.element")}
    addi a1, a1, 4; addi a0, a0, -1; j .L.putarray.next
    .L.putarray.end:; {_put_character(chr(10))}; {_commit(".L.putarray.end")}; ret

    _sysy_getfloat:; getfloat:; {SHARED}; {trap(Service.GETFLOAT)}; flw fa0, {8 * RESULT}(t0); ret

    _sysy_getfarray:; getfarray:; {_OPEN_INPUT}; {_read_int(".L.getfarray")}; {_CLOSE_INPUT}
    mv a1, a0; mv a0, a2; {trap(Service.GETFLOATS, 2)}; ret

    _sysy_putfloat:; putfloat:; {SHARED}; fmv.x.w a0, fa0; {trap(Service.PUTFLOAT, 1)}; ret

    _sysy_putfarray:; putfarray:; {SHARED}; {trap(Service.PUTFARRAY, 2)}; ret

    _sysy_putf:; putf:; {SHARED}; sd sp, {8 * STACK_POINTER}(t0); {trap(Service.PUTF, 8)}; ret

    {PEEK}:; {_OPEN_INPUT}; {_peek(".L.peek")}; {_CLOSE_INPUT}; mv a0, t4; ret

    {PEEK_NUMBER}:; {_OPEN_INPUT}; {_skip_blanks(".L.peek_number")}
    addi t2, t2, -1; {_CLOSE_INPUT}; mv a0, t4; ret

    {REPORT}:; {SHARED}; {trap(Service.REPORT, 4)}

    starttime:; li a0, 0; _sysy_starttime:; {SHARED}; {trap(Service.STARTTIME, 1)}; ret

    stoptime:; li a0, 0; _sysy_stoptime:; {SHARED}; {trap(Service.STOPTIME, 1)}; ret
"""
