"""Parse one top-level item."""

from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.syntax.engine import Engine
from sysy_compiler.syntax.phrases import PhraseCache
from sysy_compiler.syntax.recipes import Builder
from sysy_compiler.syntax.tokens import Kind, tokenise
from sysy_compiler.syntax.tree import ParsedItem


def parse_item(text: str, phrases: PhraseCache) -> ParsedItem:
    tokens = tokenise(text)
    engine = Engine(tokens)
    builder = Builder(tokens, [])
    try:
        engine.functionDefinition() if tokens.kinds[2] == Kind.OPEN_PAREN else engine.declaration()
        return ParsedItem(text, engine.stack[0](builder, 0), builder.nodes, builder.diagnostics)
    except Exception:
        span = tokens.starts[engine.index], tokens.ends[engine.index]
        return ParsedItem(text, None, [], [Diagnostic(rules.UNEXPECTED_TOKEN, *span, "unexpected token")])
