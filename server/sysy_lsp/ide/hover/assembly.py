"""Hovers on the generated assembly: what an instruction does, and what a register is for and holds."""

import re
from collections.abc import Callable, Sequence

from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.llvm.ir import Mention
from sysy_compiler.syntax.positions import Position
from sysy_compiler.target.instructions import BY_MNEMONIC, Op, Unit
from sysy_compiler.target.registers import FIRST_FLOAT, NUMBERS, role_of
from sysy_lsp.ide.hover.card import Card, Hover, code, sentence, with_rest
from sysy_lsp.ide.hover.quoting import quoted, shorten

_WORD = re.compile(r"[-+\w.]+")
_FIELD = re.compile(r"\{(\w+)\}")
_MOST_VARIABLES = 5
_UNITS = {
    Unit.ALU: Message("Two such instructions can start in a cycle."),
    Unit.MEMORY: Message("One load or store can start in a cycle."),
    Unit.LONG: Message("One multiplication, division, float operation or branch can start in a cycle."),
    Unit.BRANCH: Message("One jump, branch, multiplication or float operation can start in a cycle."),
}


Mentions = Sequence[Mention]
LineOf = Callable[[Position], int]


def assembly_hover(line: str, column: int, held: Sequence[Mentions], line_of: LineOf) -> Hover | None:
    """`held` has the mentions in the line's result and in each source. Offsets are within the line."""
    words = list(_WORD.finditer(line.partition("#")[0]))
    op = BY_MNEMONIC.get(words[0][0]) if words and line[0] == " " else None
    index = next((n for n, word in enumerate(words) if word.start() <= column < word.end()), None)
    if op is None or index is None:
        return None
    fields = _FIELD.findall(op.form.template)
    if index == 0:
        operands = {field: word[0] for field, word in zip(fields, words[1:], strict=False)}
        card = _describe_instruction(line, op, operands)
    elif index <= len(fields) and fields[index - 1] in "dab" and words[index][0] in NUMBERS:
        operand = "dab".index(fields[index - 1])
        mentions = held[operand] if operand < len(held) else ()
        card = _describe_register(words[index][0], operand == 0, mentions, line_of)
    else:
        return None
    return card.at(*words[index].span())


def _describe_instruction(line: str, op: Op, operands: dict[str, str]) -> Card:
    card = Card(shorten(" ".join(line.split())), "riscv")
    does = Message(op.help.template, **{field: code(operands.get(field, field)) for field in "dabi"})
    card.add(Message("Does"), sentence(does))
    cycles = plural("{count} cycle on the SiFive U74", "{count} cycles on the SiFive U74", op.latency)
    if op.divides:
        card.add(Message("Latency"), Message("{cycles}, and the divider is busy meanwhile.", cycles=cycles))
    else:
        card.add(Message("Latency"), Message("{cycles}. {rate}", cycles=cycles, rate=_UNITS[op.unit]))
    return card


def _describe_register(name: str, is_result: bool, mentions: Mentions, line_of: LineOf) -> Card:
    number = NUMBERS[name]
    card = Card(f"{name} ({'f' if number >= FIRST_FLOAT else 'x'}{number % FIRST_FLOAT})", "riscv")
    card.add(Message("Role"), sentence(role_of(number)))
    told: dict[tuple[str, str], Message] = {}
    for mention in sorted(mentions, key=lambda mention: not mention.is_write):
        line = line_of(mention.position) + 1
        if mention.is_write:
            entry = Message("{name}, as set on line {line}.", name=quoted(mention.name), line=line)
        else:
            entry = Message("{name}, as read on line {line}.", name=quoted(mention.name), line=line)
        told.setdefault((mention.name, mention.position.item), entry)
    label = Message("Receives") if is_result else Message("Holds")
    card.add(label, *with_rest(list(told.values())[:_MOST_VARIABLES], len(told)))
    return card
