"""The innermost call that is open at the cursor, and which of its arguments is being written."""

from typing import NamedTuple

from sysy_compiler.semantics.program import Program
from sysy_compiler.semantics.runtime import runtime_of
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_lsp.ide.completion.cursor_context import surroundings, types_of
from sysy_lsp.ide.completion.signatures import Signature, runtime_signature, signature_of


class OpenCall(NamedTuple):
    signature: Signature
    argument: int
    """Past the last parameter if there are too many."""


def open_call(program: Program, offset: int) -> OpenCall | None:
    around = surroundings(program, offset)
    if around.in_comment or not around.holders:
        return None
    for bracket in reversed(around.brackets):
        name = around.phrase[bracket.index - 1] if bracket.index else ""
        if (
            around.phrase[bracket.index] != "("
            or not name.isidentifier()
            or name in (*types_of(program.dialect), "void")
        ):
            continue
        if provided := runtime_of(program.dialect).get(name):
            argument = min(bracket.commas, 1) if provided.parameters is None else bracket.commas
            return OpenCall(runtime_signature(provided), argument)
        for item in around.earlier:
            function = item.checked.parsed.tree
            if isinstance(function, FunctionDefinition) and function.name == name:
                return OpenCall(signature_of(program, item), bracket.commas)
        return None
    return None
