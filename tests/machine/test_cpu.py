"""Our numbers for Unicorn's C interface are Unicorn's."""

from support.libraries import needs_unicorn
from sysy_compiler.machine.emulator import cpu


@needs_unicorn
def test_each_constant_is_the_bindings():
    from unicorn import riscv_const, unicorn_const

    ours = {name: value for name, value in vars(cpu).items() if name.isupper() and name[0] != "_"}
    theirs = {
        name: getattr(riscv_const, f"UC_RISCV_{name}", None) or getattr(unicorn_const, f"UC_{name}")
        for name in ours
    }
    assert "REG_PC" in ours
    assert ours == theirs
