"""Compare the values that the debugger's tables show with those of the interpreter."""

from collections import Counter, defaultdict
from contextlib import suppress

from support.interpreter import Interpreter
from sysy_compiler.driver.debugging.build import compile_for_debugging
from sysy_compiler.driver.debugging.tables import AtLabel, Constant, Gone, Indirect, InRegister, OnStack
from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_compiler.machine.debugging.records import Goal, Reason
from sysy_compiler.semantics.symbols import LocalSymbol
from sysy_compiler.target.registers import NUMBERS, SP

_MOST_STATEMENTS = 200_000
"""That the interpreter runs to find all the values of a program's variables."""
_VISITS = 6
"""After so many stops at one statement, it is passed over, so that a long loop does not use them all."""


class _Enough(Exception):
    pass


class _Stopped:
    """A program in the machine, with a breakpoint at the start of each statement."""

    def __init__(self, machine, source, stdin, options):
        self.machine, self.build = machine, compile_for_debugging(source, options, jobs=0)
        self.image = machine.load(self.build.assembly).image
        machine.give_input(stdin.encode(), is_last=True)
        self.starts = defaultdict(set)
        for address, line in zip(self.image.starts, self.image.lines, strict=True):
            if (row := self.build.rows.get(line)) and row.is_statement:
                self.starts[row.frames[0].function, row.frames[0].statement].add(address)
        self.visits, self.tally = Counter(), Counter()

    def advance(self):
        """Return the next statement, or None at the end of the program."""
        addresses = frozenset().union(*self.starts.values())
        stop = self.machine.where()
        if self.visits or stop.pc not in addresses:
            stop = self.machine.run(Goal(addresses))
            if stop.reason is not Reason.BREAKPOINT:
                return None
        self.line, self.registers = self.image.line_at(stop.pc), self.machine.registers()
        frame = self.build.rows[self.line].frames[0]
        statement = frame.function, frame.statement
        self.visits[statement] += 1
        if self.visits[statement] == _VISITS:
            del self.starts[statement]
        self.tally["stops"] += 1
        return statement

    def symbol(self, key, variable, taken):
        """The declaration of a variable. Of two with one name and line, `taken` has the earlier."""
        program = self.build.program
        item = program.by_key[key]
        symbols = {each for each in item.checked.symbols.values() if isinstance(each, LocalSymbol)} - taken
        fitting = [each for each in symbols if each.name == variable.name]
        nodes = item.checked.parsed.nodes
        fitting = [
            e for e in fitting if program.lines.line_of(item.start + nodes[e.node].start) == variable.line
        ]
        taken.add(symbol := min(fitting, key=lambda each: nodes[each.node].start))
        return symbol

    def locals(self, depth=0):
        key, taken = self.build.rows[self.line].frames[depth].function, set()
        return [(self.symbol(key, each, taken), each) for each in self.build.locals_at(self.line, depth)]

    def _bits(self, location, size):
        if isinstance(location, InRegister):
            return self.registers[NUMBERS[location.name]] % (1 << 8 * size)
        return int.from_bytes(self.machine.read(self.registers[SP] + location.offset, size), "little")

    def read(self, variable, index=0):
        """An element's bits, unsigned. `index` is in row order, without padding."""
        if len(variable.type.dimensions) > 1:
            row, column = divmod(index, variable.type.dimensions[-1])
            index = row * variable.layout.dimensions[-1] + column
        match variable.location:
            case Constant(contents):
                return dict(contents).get(index, 0) % 2**32
            case InRegister():
                return self._bits(variable.location, 4)
            case OnStack(offset):
                address = self.registers[SP] + offset
            case AtLabel(label):
                address = self.image.symbols[label]
            case Indirect(pointer):
                address = self._bits(pointer, 8)
        return int.from_bytes(self.machine.read(address + 4 * index, 4), "little")

    def complain(self, variable, problem):
        row = self.build.rows[self.line]
        return f"{variable.name} at line {row.frames[0].line + 1}: {problem}; {variable.location}"


def check_in_step(source, stdin, options, most_stops):
    """For code that keeps its statements in order. Return a tally and the problems.

    The machine must stop where the interpreter does. Each live variable that has been set must be shown,
    and each one shown must have the interpreter's value. Of an array, the last element set is compared.
    """
    problems = []

    def compare(variable, storage):
        cells = [index for index in storage.cells if index >= storage.start]
        if not cells:
            return
        stopped.tally["set"] += 1
        stopped.tally["live"] += variable.is_live
        if isinstance(variable.location, Gone):
            problems.extend([stopped.complain(variable, "live but not shown")] * variable.is_live)
            return
        stopped.tally["shown"] += 1
        found, wanted = stopped.read(variable, cells[-1] - storage.start), storage.cells[cells[-1]] % 2**32
        if found != wanted:
            problems.append(stopped.complain(variable, f"{found}, not {wanted}"))

    def on_statement(key, node, variables):
        if (key, node) not in stopped.starts:
            return
        if (found := stopped.advance()) != (key, node):
            problems.append(f"stopped at {found}, not at {(key, node)}")
            raise _Enough
        for symbol, variable in stopped.locals():
            compare(variable, variables[symbol])
        for variable in stopped.build.globals_at([stopped.line]):
            compare(variable, interpreter.globals[variable.name])
        if stopped.tally["stops"] == most_stops:
            raise _Enough

    with Debuggee(lambda _: None) as machine, suppress(_Enough):
        stopped = _Stopped(machine, source, stdin, options)
        interpreter = Interpreter(stopped.build.program, stdin, on_statement)
        interpreter.call("main")
    return stopped.tally, problems


def _values_taken(program, stdin):
    """The bits that each local scalar has before each statement, or None if the run is too long."""
    taken, count = defaultdict(set), Counter()

    def on_statement(key, node, variables):
        count["statements"] += 1
        if count["statements"] > _MOST_STATEMENTS:
            raise _Enough
        for symbol, storage in variables.items():
            if not symbol.type.dimensions:
                bits = storage.cells[0] % 2**32 if storage.cells else None
                taken[symbol].add(bits)
                taken[symbol, node].add(bits)

    with suppress(_Enough):
        Interpreter(program, stdin, on_statement).call("main")
        return taken
    return None


def check_values_taken(source, stdin, options, most_stops):
    """For code in any order. Return a tally and the problems.

    Each local scalar that is shown, in inlined frames too, must have a value that it takes in the
    interpreter's run. One that the run brings to that statement unset may hold anything.
    """
    problems = []
    with Debuggee(lambda _: None) as machine:
        stopped = _Stopped(machine, source, stdin, options)
        taken, tally = _values_taken(stopped.build.program, stdin), stopped.tally
        tally["too long"] += taken is None
        while taken is not None and tally["stops"] < most_stops and stopped.advance():
            for depth, frame in enumerate(stopped.build.rows[stopped.line].frames):
                for symbol, variable in stopped.locals(depth):
                    there = taken[symbol, frame.statement]
                    if symbol.type.dimensions or symbol.is_const or None in there:
                        continue
                    tally["set"] += 1
                    tally["live"] += variable.is_live
                    if not isinstance(variable.location, Gone):
                        bits = stopped.read(variable)
                        tally["shown"] += 1
                        tally["live and shown"] += variable.is_live
                        tally["taken at that statement"] += bits in there
                        if bits not in taken[symbol]:
                            problems.append(stopped.complain(variable, f"it is never {bits}"))
    return tally, problems
