"""Write out `i++` and `x *= a + b` as `i = i + 1` and `x = x * (a + b)`."""

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.compound import COMPOUND_ASSIGNMENT
from sysy_compiler.syntax.parser import parse_item
from sysy_compiler.syntax.tree import Operator
from sysy_lsp.ide.fixes.site import Fix, Site

_STEPS = ("++", "--")
_SUMS = (Operator.PLUS, Operator.MINUS)
_PRODUCTS = (Operator.TIMES, Operator.DIVIDE, Operator.MODULO)


def _parse(code: str, dialect: Dialect = Dialect.SYSY) -> tuple[tree.ParsedItem, tree.Statement | None]:
    parsed = parse_item(f"void f() {{ {code}; }}", {}, dialect)
    match parsed.tree:
        case tree.FunctionDefinition(body=tree.Block(statements=[only])):
            return parsed, only
    return parsed, None


def plain_statement(code: str) -> tree.Statement | None:
    """The tree of a statement without its `;`, if it is SysY as it stands."""
    parsed, statement = _parse(code)
    return None if parsed.diagnostics else statement


def written_out(code: str, dialect: Dialect = Dialect.SYSY) -> str | None:
    """A statement that is one `++`, `--` or compound assignment, in SysY. Neither has its `;`."""
    if code.startswith(_STEPS):
        return _step(code[2:].strip(), code[0], dialect)
    if code.endswith(_STEPS):
        return _step(code[:-2].strip(), code[-1], dialect)
    parsed, statement = _parse(code, dialect)
    if [each.rule for each in parsed.diagnostics] != [COMPOUND_ASSIGNMENT]:
        return None
    match statement:
        case tree.Assignment(target=target, value=tree.Binary(operator=operator, right=right)):
            left, operand = parsed.text[target.start : target.end], parsed.text[right.start : right.end]
            if isinstance(right, tree.Binary) and not (operator in _SUMS and right.operator in _PRODUCTS):
                operand = f"({operand})"
            return f"{left} = {left} {operator.value} {operand}"
    return None


def _step(target: str, sign: str, dialect: Dialect) -> str | None:
    parsed, statement = _parse(target, dialect)
    if parsed.diagnostics or any(isinstance(node, tree.Call) for node in parsed.nodes):
        return None  # A call in a subscript would run twice.
    if isinstance(statement, tree.ExpressionStatement) and isinstance(statement.expression, tree.Access):
        return f"{target} = {target} {sign} 1"
    return None


def write_out(site: Site) -> Fix | None:
    # The tree holds no `++`, so a statement that begins with one is found by the token after it.
    path = site.path(site.tokens.starts[site.token_from(site.end)])
    heads = [node for node in path if isinstance(node, tree.For) and site.end <= node.body.start]
    span = _update_in_head(site, heads[0]) if heads else _statement_around(site, path)
    text = span and written_out(site.code(*span), site.program.dialect)
    return site.change(*span, text) if span and text else None


def _update_in_head(site: Site, loop: tree.For) -> tuple[int, int] | None:
    """The piece of a `for`'s head that holds the site, up to the commas around it. None in the condition."""
    tokens = site.tokens
    first, depth, semicolons = site.token_from(loop.start) + 2, 0, 0
    for index in range(first, site.token_from(loop.body.start)):
        text = tokens.texts[index]
        if depth or text not in (",", ";", ")"):
            depth += (text in ("(", "[")) - (text in (")", "]"))
        elif tokens.starts[index] >= site.end:
            return None if semicolons == 1 else (tokens.starts[first], tokens.ends[index - 1])
        else:
            first, semicolons = index + 1, semicolons + (text == ";")
    return None


def _statement_around(site: Site, path: list[tree.Node]) -> tuple[int, int] | None:
    """Without its `;`."""
    statement = next((n for n in path if isinstance(n, tree.ExpressionStatement | tree.Assignment)), None)
    if statement is None or site.text[statement.end - 1] not in ";；":
        return None
    first = site.token_from(min(site.start, statement.start))
    if site.tokens.texts[first - 1] not in (*";{}):；｛｝）", "else"):
        return None
    return site.tokens.starts[first], site.tokens.ends[site.token_from(statement.end) - 2]
