"""Hovers on the generated assembly: what an instruction does, and what a register is for and holds."""

import re
from collections.abc import Sequence

from sysy_compiler.llvm.ir import Mention
from sysy_compiler.semantics.program import Program
from sysy_compiler.target.instructions import BY_MNEMONIC, Op, Unit
from sysy_compiler.target.registers import FIRST_FLOAT, NUMBERS, role_of
from sysy_lsp.ide.hover.card import Card, Hover, code, with_rest
from sysy_lsp.ide.hover.quoting import shorten

_WORD = re.compile(r"[-+\w.]+")
_FIELD = re.compile(r"\{(\w+)\}")
_OPERAND = re.compile(r"\b[dabi]\b")
_MOST_VARIABLES = 5
_UNITS = {
    Unit.ALU: "Two such instructions can start in a cycle.",
    Unit.MEMORY: "One load or store can start in a cycle.",
    Unit.LONG: "One multiplication, division or float operation can start in a cycle.",
    Unit.BRANCH: "One jump or branch can start in a cycle.",
}


def assembly_hover(
    line: str, column: int, held: Sequence[Sequence[Mention]], program: Program
) -> Hover | None:
    """`held` has the mentions in the line's result and in each source. Offsets are within the line."""
    words = list(_WORD.finditer(line.partition("#")[0]))
    op = BY_MNEMONIC.get(words[0][0]) if words and line[0] == " " else None
    index = next((n for n, word in enumerate(words) if word.start() <= column < word.end()), None)
    if op is None or index is None:
        return None
    fields = _FIELD.findall(op.form.template)
    if index == 0:
        card = _describe_instruction(
            line, op, dict(zip(fields, (word[0] for word in words[1:]), strict=False))
        )
    elif index <= len(fields) and fields[index - 1] in "dab" and words[index][0] in NUMBERS:
        operand = "dab".index(fields[index - 1])
        card = _describe_register(
            words[index][0], operand == 0, held[operand] if operand < len(held) else (), program
        )
    else:
        return None
    return card.at(*words[index].span())


def _describe_instruction(line: str, op: Op, operands: dict[str, str]) -> Card:
    card = Card(shorten(" ".join(line.split())), "riscv")
    card.add(
        "Does",
        _OPERAND.sub(lambda field: code(operands.get(field[0], field[0])), op.help).replace("*", "×") + ".",
    )
    cycles = f"{op.latency} cycle{'s' * (op.latency > 1)} on the SiFive U74"
    card.add(
        "Latency",
        f"{cycles}, and the divider is busy meanwhile." if op.divides else f"{cycles}. {_UNITS[op.unit]}",
    )
    return card


def _describe_register(name: str, is_result: bool, mentions: Sequence[Mention], program: Program) -> Card:
    number = NUMBERS[name]
    card = Card(f"{name} ({'f' if number >= FIRST_FLOAT else 'x'}{number % FIRST_FLOAT})", "riscv")
    card.add("Role", f"{role_of(number)}.")
    told: dict[tuple[str, str], str] = {}
    for mention in sorted(mentions, key=lambda mention: not mention.is_write):
        line = program.lines.line_of(program.span(mention.position)[0]) + 1
        entry = f"{code(shorten(mention.name))}, as {'set' if mention.is_write else 'read'} on line {line}."
        told.setdefault((mention.name, mention.position.item), entry)
    entries = list(told.values())
    card.add("Receives" if is_result else "Holds", *with_rest(entries[:_MOST_VARIABLES], len(entries)))
    return card
