"""A whole program: globals, functions, and a `main` that reads input, calls them all and prints the state."""

from dataclasses import dataclass
from random import Random

from sysy_compiler.testing.generator import declarations
from sysy_compiler.testing.generator.beihang import BEIHANG_STATEMENTS, char_functions, char_scalar
from sysy_compiler.testing.generator.calls import call_and_observe
from sysy_compiler.testing.generator.digits import write_digits
from sysy_compiler.testing.generator.draft import Array, Draft, Frame, Scalar
from sysy_compiler.testing.generator.features import ALL_FEATURES, INTEGER_FEATURES, Feature
from sysy_compiler.testing.generator.functions import function, open_sum
from sysy_compiler.testing.generator.library import (
    CONVERSIONS,
    CONVERSIONS_WITHOUT_LOOPS,
    NOTE,
    NOTE_DEFINITION,
    TRACE,
    library,
)
from sysy_compiler.testing.generator.literals import int_value
from sysy_compiler.testing.generator.loop_shapes import LOOP_SHAPES
from sysy_compiler.testing.generator.loops import each_element
from sysy_compiler.testing.generator.nests import write_nests
from sysy_compiler.testing.generator.observing import SUM, absorb_scope, print_array, print_term
from sysy_compiler.testing.generator.recursions import recursion_shape
from sysy_compiler.testing.generator.statements import statements
from sysy_compiler.testing.generator.storage import write_storage
from sysy_compiler.testing.generator.terms import Term, stored, type_name
from sysy_compiler.testing.generator.trees import tree_recursion
from sysy_compiler.testing.generator.walks import write_walks


@dataclass(frozen=True, slots=True)
class GeneratedProgram:
    source: str
    input: str


NESTS_EVERY = 5
"""One seed in so many gives a program of loop nests."""
_WALKS_EVERY = 3
STORAGE_EVERY = 20
"""One in so many gives a program for the passes on data."""
_NO_FEATURE = Feature(0)


def generate(
    seed: int, *, extended: bool = False, without: Feature = _NO_FEATURE, beihang: bool = False
) -> GeneratedProgram:
    """The program of a seed, in SysY 2022 or in Beihang's dialect. `extended` uses conditions as values."""
    if beihang:
        return _beihang_program(Draft(seed, extended, ~(without | Feature.FLOATS), is_beihang=True), seed)
    return _sysy_program(seed, extended, without)


def _beihang_program(draft: Draft, seed: int) -> GeneratedProgram:
    """The course's grammar wants the globals first, then the functions, and `main` last."""
    draft.lines.append(f"// Random program, seed {seed}{', extended' * draft.extended}")
    if Feature.GLOBALS in draft.features:
        draft.lines.append(TRACE)
        char_scalar(draft)
        _globals(draft)
    if Feature.CALLS | Feature.GLOBALS in draft.features:
        draft.lines.append(NOTE_DEFINITION)
        draft.callees.append(NOTE)
    if Feature.CALLS in draft.features:
        char_functions(draft)
    written_from = len(draft.callees)
    if Feature.CALLS in draft.features:
        function(draft)
        _report(draft)
    _main(draft, written_from, has_walks=False)
    return GeneratedProgram("\n".join(draft.lines) + "\n", "".join(draft.input))


def _sysy_program(seed: int, extended: bool, without: Feature) -> GeneratedProgram:
    if Feature.CALLS in without:
        without |= Feature.FLOATS  # It takes a function to keep a float in range.
    features = ~without
    if seed % NESTS_EVERY == NESTS_EVERY - 1 and features == ALL_FEATURES:
        source, given = write_nests(seed)
        return GeneratedProgram(f"// Random program, seed {seed}\n{source}", given)
    if seed % STORAGE_EVERY == STORAGE_EVERY // 2 and INTEGER_FEATURES in features:
        source, given = write_storage(seed)
        return GeneratedProgram(f"// Random program, seed {seed}\n{source}", given)
    draft = Draft(seed, extended, features)
    draft.lines.append(f"// Random program, seed {seed}{', extended' * extended}")
    if Feature.GLOBALS in features:
        draft.lines.append(TRACE)
    if Feature.CALLS in features:
        _library(draft)
    written_from = len(draft.callees)
    if Feature.GLOBALS in features:
        _globals(draft)
    if Feature.CALLS in features:
        _functions(draft)
    has_walks = seed % _WALKS_EVERY == 0 and INTEGER_FEATURES in features
    if has_walks:
        draft.lines.append(write_walks(Random(seed)))
        draft.lines.append(write_digits(Random(seed)))
    if Feature.CALLS in features:
        _report(draft)
    _main(draft, written_from, has_walks)
    return GeneratedProgram("\n".join(draft.lines) + "\n", "".join(draft.input))


def _library(draft: Draft) -> None:
    if Feature.FLOATS in draft.features:
        draft.lines.append(CONVERSIONS if Feature.LOOPS in draft.features else CONVERSIONS_WITHOUT_LOOPS)
    if Feature.GLOBALS in draft.features:
        draft.lines.append(NOTE_DEFINITION)
        draft.callees.append(NOTE)
    for callee, text in draft.random.sample(library(draft.features), draft.amount((0, 1), (1, 3))):
        draft.lines.append(text)
        draft.callees.append(callee)


def _globals(draft: Draft) -> None:
    for declare, small, large in (
        (declarations.const_scalar, (0, 2), (1, 3)),
        (declarations.global_scalar, (1, 3), (2, 5)),
        (declarations.array, (1, 2), (2, 4)),
    ):
        for _ in range(draft.amount(small, large)):
            declare(draft)
    draft.line("")


def _functions(draft: Draft) -> None:
    if INTEGER_FEATURES in draft.features and draft.chance(0.3):
        recursion_shape(draft)
    has_tree = draft.features == ALL_FEATURES and draft.chance(0.35)
    if has_tree:
        tree_recursion(draft)
    for _ in range(draft.amount((1, 2), (3, 5)) - has_tree):
        function(draft)


def _report(draft: Draft) -> None:
    """Print every global, from a function in which none is hidden."""
    draft.frame = Frame()
    with draft.block("void report(int sum)"):
        _print_state(draft)
    draft.line("")


def _print_state(draft: Draft) -> None:
    for variable in draft.visible():
        if isinstance(variable, Array):
            print_array(draft, variable)
        else:
            print_term(draft, variable.term)
    if Feature.GLOBALS in draft.features:
        print_term(draft, Term("trace"))
    print_term(draft, SUM)


def _main(draft: Draft, written_from: int, has_walks: bool) -> None:
    draft.frame = Frame(result=Term(""), may_return=False, budget=60000, room=draft.amount((1, 4), (8, 24)))
    with draft.block("int main()"):
        if has_walks:
            draft.line("putint(walks(getch() - 48));")
            draft.line("putint(digits(getch() - 48));")
            draft.input.append("00")
        _read_input(draft)
        open_sum(draft)
        for callee in draft.callees[written_from:]:
            statements(draft, 1)
            for _ in range(draft.amount((1, 1), (1, 2))):
                call_and_observe(draft, callee)
        draft.write_one_of(BEIHANG_STATEMENTS if draft.is_beihang else LOOP_SHAPES)
        if Feature.CALLS not in draft.features:
            draft.frame.room += 8  # `main` is the whole program.
        while draft.frame.room > 0:
            statements(draft, 1)
        absorb_scope(draft)
        if Feature.CALLS in draft.features:
            draft.line("report(sum);")
        else:
            _print_state(draft)
        draft.line("return 0;" if draft.is_beihang else "return sum;")


def _supply(draft: Draft, is_float: bool, count: int = 1) -> None:
    random = draft.random
    values = (
        (random.randint(-4000, 4000) / 64).hex() if is_float else str(int_value(random)) for _ in range(count)
    )
    draft.input.append(("\n" if draft.is_beihang else " ").join(values) + "\n")


def _read_input(draft: Draft) -> None:
    """Give `main` values that no compiler can know."""
    draft.input.append(draft.random.choice("Aaz~0 "))
    character = "getchar()" if draft.is_beihang else "getch()"
    draft.line(f"trace = {character};" if Feature.GLOBALS in draft.features else draft.printing(character))
    for is_float in (False, False, draft.wants_float(), draft.wants_float()):
        term = stored(draft.fresh("in"), is_float)
        kind = type_name(is_float)
        # Until 2025, Beihang's grammar had `getint` only in an assignment.
        draft.line(f"int {term}; {term} = getint();" if draft.is_beihang else f"{kind} {term} = get{kind}();")
        draft.declare(Scalar(term))
        _supply(draft, is_float)
    for array in draft.arrays():
        if array.is_const or array.size > 100 or draft.chance(0.3):
            continue
        if len(array.shape) == 1 and not draft.is_beihang:
            count = draft.random.randint(array.size // 2, array.size)
            draft.note(f"{'getfarray' if array.is_float else 'getarray'}({array.name})")
            draft.input.append(f"{count} ")
            _supply(draft, array.is_float, count)
        elif Feature.LOOPS in draft.features:
            with each_element(draft, array) as each:
                draft.line(f"{each} = get{type_name(array.is_float)}();")
            _supply(draft, array.is_float, array.size)
