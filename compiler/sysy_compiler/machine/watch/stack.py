"""Write the code that keeps the tags of the stack."""

from collections.abc import Iterator
from contextlib import contextmanager

from sysy_compiler.machine.watch.emitter import Condition, Operation
from sysy_compiler.machine.watch.listing import Step
from sysy_compiler.machine.watch.shadow import CHUNK_SHIFT, DIRTY_MAP, TAG_BYTES, Cause, Record, Variable
from sysy_compiler.machine.watch.workspace import Alarm, Check, Workspace
from sysy_compiler.target.registers import SP, ZERO

_RELEASE = "release"


@contextmanager
def _if_in_stack(out: Workspace, step: Step) -> Iterator[None]:
    """Inside, `a` is the address of the access, and `b` is the offset of its tag."""
    out.add(out.a, out.fetch(step.sources[0], out.a), step.immediate)
    out.stack_start(out.b)
    out.compute(Operation.SUB, out.b, out.a, out.b)
    out.immediate(Operation.SHIFT_RIGHT, out.c, out.b, out.stack_bits)
    with out.only_if(Condition.EQUAL, out.c):
        out.immediate(Operation.AND, out.b, out.b, -TAG_BYTES)
        yield


def load_tag(out: Workspace, step: Step, index: int) -> None:
    """The result's tag is already good. Replace it if the load finds an unset slot or a bad value."""
    a, b, c = out.a, out.b, out.c
    with _if_in_stack(out, step):
        out.alarm_if(Condition.BELOW, a, SP, Check(Alarm.BELOW_SP, index))
        out.compute(Operation.ADD, b, b, out.origin)
        out.load(c, 0, b, TAG_BYTES)
        with out.only_if(Condition.NOT_LESS, ZERO, c):
            if step.size > TAG_BYTES:
                # Compilers copy two elements at once, of which one may be unset. Then the value is good.
                out.load(b, TAG_BYTES, b, TAG_BYTES)
                with out.only_if(Condition.NOT_LESS, ZERO, b):
                    _make_bad(out, step, index)
            else:
                _make_bad(out, step, index)


def _make_bad(out: Workspace, step: Step, index: int) -> None:
    """`c` is the slot's tag, and `a` its address."""
    a, b, c = out.a, out.b, out.c
    with out.only_if(Condition.EQUAL, c):
        out.constant(c, out.tables.bad_tag(Cause(index)))
        out.compute(Operation.ADD, b, c, out.origin)
        out.compute(Operation.SUB, a, a, SP)
        out.store(a, Record.DETAIL, b, TAG_BYTES)
    if step.result != SP:
        out.put_tag(c, step.result)


def store_tag(out: Workspace, step: Step, source: int | None) -> None:
    """Give the slot the tag of the register `source`, or else a good one. Leave `c` zero if it is a slot."""
    a, b = out.a, out.b
    with _if_in_stack(out, step):
        out.immediate(Operation.SHIFT_RIGHT, a, b, CHUNK_SHIFT)
        out.compute(Operation.SUB, out.c, out.origin, a)
        out.constant(a, 1)
        out.store(a, DIRTY_MAP, out.c, 1)
        if source is not None:
            out.get_tag(a, source)
            out.constant(out.c, 0)
        out.compute(Operation.ADD, b, b, out.origin)
        for offset in range(0, step.size, TAG_BYTES):
            out.store(a, offset, b, TAG_BYTES)


@contextmanager
def moving_sp(out: Workspace) -> Iterator[None]:
    """The code inside writes `sp`. If that frees some of the stack, those slots become unset."""
    out.put(SP, Variable.OLD_SP)
    yield
    out.get(out.a, Variable.OLD_SP)
    with out.only_if(Condition.BELOW, out.a, SP):
        out.jump(_RELEASE, out.c, link=out.c)


def write_release_routine(out: Workspace) -> None:
    """Clear the tags from the address in `a` up to `sp`, and return to `c`."""
    a, b, c = out.a, out.b, out.c
    out.label(_RELEASE)
    out.put(c, Variable.RELEASE_LINK)
    out.stack_start(b)
    out.compute(Operation.SUB, a, a, b)
    out.compute(Operation.SUB, b, SP, b)
    out.compute(Operation.OR, c, a, b)
    out.immediate(Operation.SHIFT_RIGHT, c, c, out.stack_bits)
    with out.only_if(Condition.EQUAL, c):  # both ends are in the stack
        out.immediate(Operation.AND, a, a, -TAG_BYTES)
        out.immediate(Operation.AND, b, b, -TAG_BYTES)
        out.put(b, Variable.RELEASE_END)
        loop = out.here
        with out.only_if(Condition.BELOW, a, b):
            _skip_clean_chunks(out, loop)
            _clear_chunk(out)
            out.get(b, Variable.RELEASE_END)
            out.branch_back(loop, Condition.BELOW, a, b)
    out.get(c, Variable.RELEASE_LINK)
    out.jump_to_register(c)


def _skip_clean_chunks(out: Workspace, loop: int) -> None:
    """One word of the dirty map covers several chunks. If it is zero, move `a` past them and loop."""
    a, c, width = out.a, out.c, out.word_bytes
    out.immediate(Operation.SHIFT_RIGHT, c, a, CHUNK_SHIFT)
    out.immediate(Operation.OR, c, c, width - 1)
    out.compute(Operation.SUB, c, out.origin, c)
    out.load(c, DIRTY_MAP, c)
    with out.only_if(Condition.EQUAL, c):
        out.immediate(Operation.OR, a, a, (width << CHUNK_SHIFT) - 1)
        out.add(a, a, 1)
        out.branch_back(loop)


def _clear_chunk(out: Workspace) -> None:
    """Clear from `a` to the end of its chunk, or to `b` if that comes first, and move `a` there."""
    a, b, c, chunk = out.a, out.b, out.c, 1 << CHUNK_SHIFT
    out.immediate(Operation.OR, c, a, chunk - 1)
    with out.only_if(Condition.BELOW, c, b):
        out.add(b, c, 1)
    out.immediate(Operation.SHIFT_RIGHT, c, a, CHUNK_SHIFT)
    out.compute(Operation.SUB, c, out.origin, c)
    out.load(c, DIRTY_MAP, c, 1)
    with out.only_if(Condition.UNEQUAL, c):
        out.compute(Operation.SUB, c, b, a)
        out.add(c, c, -chunk)
        with out.only_if(Condition.EQUAL, c):  # the whole chunk becomes clean
            out.immediate(Operation.SHIFT_RIGHT, c, a, CHUNK_SHIFT)
            out.compute(Operation.SUB, c, out.origin, c)
            out.store(ZERO, DIRTY_MAP, c, 1)
        loop = out.here
        out.compute(Operation.ADD, c, a, out.origin)
        out.store(ZERO, 0, c, TAG_BYTES)
        out.add(a, a, TAG_BYTES)
        out.branch_back(loop, Condition.BELOW, a, b)
    out.add(a, b, 0)
