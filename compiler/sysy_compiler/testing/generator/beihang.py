"""What only Beihang's dialect has: `char`, strings, `static`, `printf`, and lists in the head of a `for`."""

from sysy_compiler.testing.generator.draft import Array, Callee, Draft, Scalar
from sysy_compiler.testing.generator.expressions import expression, leaf
from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.literals import int_literal
from sysy_compiler.testing.generator.loops import counting
from sysy_compiler.testing.generator.observing import PRINT_COST, SUM, absorb
from sysy_compiler.testing.generator.terms import Term, binary, within

_CHARACTERS = (*"azAZ09 ~#%/*", *(f"\\{letter}" for letter in "abtnvf\"'\\"))
_WORDS = ("", " ", "x = ", ", ", "[", "] ", "//", "/* ", "d", "\\n")


def _char(text: str) -> Term:
    """Whatever is stored in a `char`, it holds a number in this range."""
    return Term(text, low=0, high=255)


def _char_literal(draft: Draft) -> str:
    character = draft.random.choice((*_CHARACTERS, "\\0"))
    return f"'{character}'"


def _char_value(draft: Draft) -> str:
    """Often one that does not fit in 8 bits."""
    return _char_literal(draft) if draft.chance(0.3) else expression(draft, False, 1).text


def char_functions(draft: Draft) -> None:
    """A `char` as a parameter, as a result, and in an array parameter."""
    draft.lines.append("char shift(char c, int by) { return c / 2 + by; }\n")
    draft.callees.append(Callee("shift", _char(""), (Term(""), Term("")), 2))
    if Feature.ARRAYS in draft.features:
        draft.lines.append("int bump(char s[], int i) { s[i] = s[i] * 3 + 100; return s[i]; }\n")


def char_scalar(draft: Draft) -> None:
    name, is_global, is_const = draft.fresh("c"), len(draft.scopes) == 1, draft.chance(0.2)
    value = _char_literal(draft) if is_global or is_const else _char_value(draft)
    draft.line(f"{'const ' * is_const}char {name} = {value};")
    draft.declare(Scalar(_char(name), writable=not is_const, is_global=is_global))


def string(draft: Draft) -> None:
    """An array of `char` that is changed, and then read to the end of its padding."""
    if Feature.ARRAYS not in draft.features:
        return
    random, name, is_const = draft.random, draft.fresh("s"), draft.chance(0.25)
    count = random.randint(1, 6)
    length = count + random.randint(1, 3)  # C++ wants room for a final zero.
    if draft.chance(0.7):
        values = f'"{"".join(random.choices(_CHARACTERS, k=count))}"'
    else:
        values = f"{{{', '.join(_char_literal(draft) for _ in range(count))}}}"
    draft.line(f"{'const ' * is_const}char {name}[{length}] = {values};")
    index = within(leaf(draft, False), 0, length - 1)
    if not is_const and Feature.CALLS in draft.features and draft.chance(0.5):
        draft.line(f"sum = sum + bump({name}, {index});")
    elif not is_const:
        draft.line(f"{name}[{index}] = {_char_value(draft)};")
    if length <= draft.trips_left():
        with counting(draft, length) as i:
            absorb(draft, [_char(f"{name}[{i}]")])
    else:
        absorb(draft, [_char(f"{name}[{index}]"), _char(f"{name}[{length - 1}]")])


def static_local(draft: Draft) -> None:
    """It outlives the call, so it counts as a global: writing it is an effect, and a call may change it."""
    if draft.frame.pure or Feature.GLOBALS not in draft.features:
        return
    name, has_initialiser = draft.fresh("kept"), draft.chance(0.7)
    if Feature.ARRAYS in draft.features and draft.chance(0.3):
        length = draft.random.choice(draft.widths)
        draft.line(f"static int {name}[{length}]{f' = {{{int_literal(draft)}}}' * has_initialiser};")
        place = Term(f"{name}[{within(SUM, 0, length - 1)}]")
        draft.declare(Array(name, False, (length,)))
    else:
        draft.line(f"static int {name}{f' = {int_literal(draft)}' * has_initialiser};")
        place = Term(name)
        draft.declare(Scalar(place, is_global=True))
    draft.line(f"{place} = {binary(place, '+', expression(draft, False, 1))};")
    absorb(draft, [place])


def formatted_output(draft: Draft) -> None:
    if draft.frame.pure or not draft.affords(PRINT_COST):
        return
    text, arguments = draft.random.choice(_WORDS), ""
    for _ in range(draft.random.choice((0, 1, 2, 3, 9))):
        value, is_character = expression(draft, False, 1), draft.chance(0.3)
        text += ("%c" if is_character else "%d") + draft.random.choice(_WORDS)
        arguments += f", {within(value, 33, 126) if is_character else value}"
    draft.line(f'printf("{text}\\n"{arguments});', cost=PRINT_COST)


def meeting_counters(draft: Draft) -> None:
    """A `for` with two counters, in which any part of the head may be missing."""
    if draft.trips_left() < 6:
        return
    i, j = draft.fresh("i"), draft.fresh("j")
    start = f"{i} = {within(SUM, 0, 3)}, {j} = {i} + {draft.random.randint(0, 11)}"
    test, step = f"{i} < {j}", f"{i} = {i} + 1, {j} = {j} - 1"
    has_start, has_test, has_step = (draft.chance(0.7) for _ in range(3))
    draft.line(f"int {i}, {j};" if has_start else f"int {start};")
    with draft.block(f"for ({start * has_start}; {test * has_test}; {step * has_step})"):
        if not has_test:
            draft.line(f"if ({i} >= {j}) break;")
        if not has_step:
            draft.line(f"{i} = {i} + 2;")
        draft.line(f"if ((sum + {i}) % 3 == 1) continue;")
        draft.line(f"sum = sum * 3 + {i} * {j};", cost=24)
    absorb(draft, [Term(i), Term(j)])


BEIHANG_STATEMENTS = (
    (char_scalar, 10),
    (string, 8),
    (static_local, 10),
    (formatted_output, 6),
    (meeting_counters, 6),
)
