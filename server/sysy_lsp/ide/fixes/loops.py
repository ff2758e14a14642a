"""Turn a `for` into a `while`.

for (int i = 0; i < n; i++) {        int i = 0;
    if (a[i]) continue;              while (i < n) {
    putint(i);                  →        if (a[i]) { i = i + 1; continue; }
}                                        putint(i);
                                         i = i + 1;
                                     }
"""

import re
from itertools import pairwise

from sysy_compiler.diagnostics import syntax_rules
from sysy_compiler.diagnostics.lines import LINE_END
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax import c_operators, c_statements, c_types, characters, compound, tree
from sysy_compiler.syntax.tokens import Kind, tokenise
from sysy_compiler.syntax.walk import children
from sysy_lsp.ide.fixes.site import Fix, Site
from sysy_lsp.ide.fixes.updates import plain_statement, written_out
from sysy_lsp.ide.formatting.edits import Edit, apply_edits

_KEEP_THE_SHAPE = (
    c_statements.FOR_LOOP,
    c_statements.DO_LOOP,
    c_operators.INCREMENT,
    c_operators.CONDITIONAL_OPERATOR,
    c_operators.BIT_OPERATOR,
    compound.COMPOUND_ASSIGNMENT,
    compound.COMPOUND_WITH_CALL,
    c_types.CAST,
    c_types.C_TYPE,
    characters.CHARACTER_LITERAL,
    characters.NUMBER_SUFFIX,
    characters.LOOK_ALIKE_PUNCTUATION,
    characters.LOOK_ALIKE_SPACE,
)
"""Despite these, the tree tells where the body ends, what it declares and whose each `continue` is."""
_LOSE_BRACES = (syntax_rules.UNCLOSED_DELIMITER, characters.UNCLOSED_COMMENT, characters.UNCLOSED_STRING)


def for_to_while(site: Site) -> Fix | None:
    match site.path(site.start):
        case [*_, parent, tree.Block(statements=[*_, tree.While(body=body)]) as loop]:
            marks = _header_marks(site) if _is_sound(site, loop) else []
        case _:
            return None
    if len(marks) != 4:
        return None
    first, condition, last = (site.code(left + 1, right) for left, right in pairwise(marks))
    declaration = plain_statement(first)
    declared = _names_declared(declaration)
    setup, steps = [f"{first};"] if declared else _statements(first), _statements(last)
    if setup is None or steps is None or not isinstance(plain_statement(condition), tree.ExpressionStatement):
        return None
    header_end = marks[-1] + 1
    rest = _stepped_body(site, header_end, body, steps)
    if rest is None:
        return None

    separator = site.separator(site.start)
    header = separator.join([*setup, f"while ({condition or 1})"])
    text = site.comments(site.start, header_end) + header + rest.text
    if setup and (not isinstance(parent, tree.Block) or _occur_outside(site, loop, declared)):
        unit = _indent_unit(site) if site.begins_line(site.start) else ""
        inner = re.sub(r"(?<=[\r\n])(?=[^\r\n])", unit, separator + text)
        text = "{" + inner + separator + "}"
    return Fix(Message("Change to a `while` loop"), [Edit(site.start, rest.end, text)])


def _is_sound(site: Site, loop: tree.Block) -> bool:
    if loop.start != site.start or re.search(r"\\[\r\n]", site.text[loop.start : loop.end]):
        return False  # Indenting a continued string would change it.
    return site.text[loop.end - 1] in ";}；｝" and not any(
        each.rule in _LOSE_BRACES
        or (loop.start <= each.start < loop.end and each.rule not in _KEEP_THE_SHAPE)
        for each in site.item.checked.parsed.diagnostics
    )


def _header_marks(site: Site) -> list[int]:
    """The offsets of the header's parentheses and of each `;` between them."""
    tokens, opener, depth = site.tokens, site.token_from(site.end), 0
    marks = [tokens.starts[opener]]
    for index in range(opener, len(tokens)):
        kind = tokens.kinds[index]
        depth += (kind == Kind.OPEN_PAREN) - (kind == Kind.CLOSE_PAREN)
        if kind == Kind.SEMICOLON or depth == 0:
            marks.append(tokens.starts[index])
        if depth == 0:
            return marks
    return []


def _statements(code: str) -> list[str] | None:
    """One for each side of the comma operators in a part of the header."""
    tokens, depth, cuts = tokenise(code), 0, [-1]
    for text, start in zip(tokens.texts, tokens.starts, strict=True):
        depth += (text in ("(", "[")) - (text in (")", "]"))
        if text == "," and depth == 0:
            cuts.append(start)
    found = []
    for left, right in pairwise([*cuts, len(code)] if code else []):
        part = code[left + 1 : right].strip()
        plain = written_out(part) or part
        if not isinstance(plain_statement(plain), tree.Assignment | tree.ExpressionStatement):
            return None
        found.append(f"{plain};")
    return found


def _names_declared(statement: tree.Node | None) -> set[str]:
    return {each.name for each in statement.declarators} if isinstance(statement, tree.Declaration) else set()


def _occur_outside(site: Site, loop: tree.Block, names: set[str]) -> bool:
    texts = site.tokens.texts
    return not names.isdisjoint(texts[: site.token_from(loop.start)] + texts[site.token_from(loop.end) :])


def _indent_unit(site: Site) -> str:
    first = re.search(r"[\r\n]([ \t]+)[^\s*]", site.text)
    return first[1] if first else "    "


def _stepped_body(site: Site, start: int, body: tree.Statement, steps: list[str]) -> Edit | None:
    """All after the header, with the steps wherever an iteration ends. None if they would mean otherwise."""
    edits: list[Edit] = []
    if steps:
        names = set(tokenise(" ".join(steps)).texts)
        before_continues = _before_continues(site, body, steps, names)
        statements = body.statements if isinstance(body, tree.Block) else [body]
        if before_continues is None or any(names & _names_declared(each) for each in statements):
            return None
        edits = before_continues
        if not (statements and isinstance(statements[-1], tree.Break | tree.Continue | tree.Return)):
            edits += _at_the_end(site, start, body, steps)
    end = max([body.end, *(edit.end for edit in edits)])
    return Edit(start, end, apply_edits(site.text, sorted(edits), start, end))


def _before_continues(site: Site, body: tree.Node, steps: list[str], names: set[str]) -> list[Edit] | None:
    edits = []
    pending = [(body, False, False)]
    while pending:
        node, in_block, is_hidden = pending.pop()
        if isinstance(node, tree.Continue):
            if is_hidden:
                return None
            separator = site.separator(node.start) if in_block else " "
            text = separator.join([*steps, site.text[node.start : node.end]])
            edits.append(Edit(node.start, node.end, text if in_block else f"{{ {text} }}"))
        elif isinstance(node, tree.Block | tree.If):
            for child in children(node):
                pending.append((child, isinstance(node, tree.Block), is_hidden))
                is_hidden = is_hidden or bool(names & _names_declared(child))
    return edits


def _at_the_end(site: Site, start: int, body: tree.Statement, steps: list[str]) -> list[Edit]:
    opening = site.tokens.starts[site.token_from(start)]
    if site.text[opening] == "{":
        brace = body.end - 1
        if not site.begins_line(brace):
            gap = "" if site.text[brace - 1] == " " else " "
            return [Edit(brace, brace, gap + " ".join(steps) + " ")]
        line = brace - len(site.line_before(brace))
        indent = site.indent(brace) + _indent_unit(site)
        return [Edit(line, line, "".join(indent + step + site.newline for step in steps))]
    if site.text[start : body.end].strip() == ";":
        return [Edit(start, body.end, f" {{ {' '.join(steps)} }}")]
    end, inner, outer = body.end, " ", " "
    if LINE_END.search(site.text, start, opening):
        inner, outer = site.newline + site.indent(opening), site.newline + site.indent(site.start)
        if (remark := site.line_after(end).rstrip("\r\n")).lstrip().startswith("//"):
            end += len(remark)
    return [Edit(start, start, " {"), Edit(end, end, "".join(inner + step for step in steps) + outer + "}")]
