"""What a `launch` request asks for, and the program that comes of it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sysy_compiler.diagnostics.dialect import Dialect, dialect_of
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.debugging.build import DebugBuild
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.machine.channel import Watch
from sysy_compiler.target.machines import Target
from sysy_lsp.debugger.wire import Arguments, RequestError

_ASSEMBLY_SUFFIXES = (".s", ".asm")


@dataclass(frozen=True, slots=True)
class Launch:
    program: Path
    input: Path | None
    """None if the user types it."""
    stops_on_entry: bool
    target: Target
    dialect: Dialect
    options: Options | None
    """None for a program in assembly."""
    watch: Watch
    """The rules that a program in assembly is held to."""


@dataclass(frozen=True, slots=True)
class Program:
    """The files as they were at the launch. Later edits change nothing here."""

    launch: Launch
    text: str
    input: bytes | None
    build: DebugBuild | None
    """None for a program in assembly."""

    @property
    def assembly(self) -> str:
        return self.build.assembly if self.build else self.text


Loader = Callable[[Launch, Callable[[str], None]], Program]
"""Reads the files, compiles, and passes on the diagnostics. It raises if the program cannot start."""


def read_launch(arguments: Arguments) -> Launch:
    program = Path(arguments.required("program", str)).absolute()
    level = Level(_choice(arguments, "level", "g", "0", "2"))
    target = Target(_choice(arguments, "target", "rv64", "rv32"))
    usual = dialect_of(program)
    dialect = Dialect(
        _choice(arguments, "dialect", *(each.value for each in dict.fromkeys([usual, *Dialect])))
    )
    is_checked = bool(arguments.optional("checked", bool))
    checks_abi = bool(arguments.optional("checkAbi", bool))
    if program.suffix.lower() == ".ll":
        raise RequestError(Message("the debugger takes SysY or assembly, but not LLVM IR"))
    if program.suffix.lower() in _ASSEMBLY_SUFFIXES:
        options, watch = None, Watch.ABI if checks_abi else Watch.USES if is_checked else Watch.OFF
    elif checks_abi or target is not Target.RV64:
        name = "checkAbi" if checks_abi else "target"
        raise RequestError(Message("`{name}` is for assembly, but {path} is SysY", name=name, path=program))
    else:
        options, watch = Options(level, checked=is_checked), Watch.OFF
    stops_on_entry = bool(arguments.optional("stopOnEntry", bool))
    return Launch(program, _input_of(program, arguments), stops_on_entry, target, dialect, options, watch)


def _choice(arguments: Arguments, name: str, *choices: str) -> str:
    """The first choice is the default."""
    given = arguments.optional(name, str) or choices[0]
    if given not in choices:
        listed = ", ".join(f'"{each}"' for each in choices)
        raise RequestError(
            Message('`{name}` must be one of {listed}, not "{given}"', name=name, listed=listed, given=given)
        )
    return given


def _input_of(program: Path, arguments: Arguments) -> Path | None:
    if (given := arguments.optional("input", str)) is not None:
        return Path(given).absolute() if given else None
    beside = program.parent / f"{program.stem}.in"
    return beside if beside.is_file() else None
