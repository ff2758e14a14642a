"""What stands around the cursor in code that is still being typed.

The tree gives the open blocks. The statement in hand is read from its tokens, up to the cursor
only, since recovery may have made anything of it.
"""

from bisect import bisect_left
from dataclasses import dataclass, field

from sysy_compiler.diagnostics.dialect import Dialect, Feature
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.look_alikes import ASCII_FOR
from sysy_compiler.syntax.tokens import COMMENTS, Kind, tokenise

_STATEMENT_WORDS = frozenset({"if", "else", "while", "return", "break", "continue", "const"})
_OPENERS = {")": "(", "]": "[", "}": "{"}
_MOST_FRAGMENTS = 8
LONGEST_PHRASE = 200_000
"""In characters. In a file that a limit left unread, the phrase would be all of the text."""


@dataclass(slots=True)
class Bracket:
    index: int
    """In the phrase."""
    commas: int = 0


@dataclass(slots=True)
class Surroundings:
    earlier: list[Item]
    """The items that begin before the cursor."""
    holders: list[tree.Node] = field(default_factory=list)
    """The function and the statements that the cursor is in, outermost first."""
    last_statement: tree.Node | None = None
    """The one before the cursor in the innermost block."""
    phrase: list[str] = field(default_factory=list)
    """The tokens of the statement, declaration or header so far."""
    brackets: list[Bracket] = field(default_factory=list)
    """Those still open."""
    is_branch: bool = False
    """The phrase follows a condition or an `else`."""
    in_head: bool = False
    """The phrase is one of the parts between the parentheses of a `for`."""
    begins_line: bool = False
    in_comment: bool = False
    in_string: bool = False
    in_directive: bool = False
    is_unread: bool = False
    """The phrase is too long to read."""


def types_of(dialect: Dialect) -> tuple[str, ...]:
    """The types that a variable can have."""
    return ("int", "char", "float") if dialect.has(Feature.CHAR) else ("int", "float")


def qualifiers_of(dialect: Dialect) -> tuple[str, ...]:
    return ("const", "static") if dialect.has(Feature.STATIC) else ("const",)


def surroundings(program: Program, offset: int) -> Surroundings:
    found = Surroundings(program.items[: bisect_left(program.items, offset, key=lambda item: item.start)])
    start = 0
    if found.earlier:
        item = found.earlier[-1]
        start = item.start + _find_holders(found, item.checked.parsed, offset - item.start)
    found.is_unread = offset - start > LONGEST_PHRASE
    if not found.is_unread:
        _read_phrase(found, program.text[start:offset], program.dialect)
    return found


def _find_holders(found: Surroundings, parsed: tree.ParsedItem, offset: int) -> int:
    """Returns an offset in the item from which the phrase can be read."""
    function, text = parsed.tree, parsed.text
    if not isinstance(function, tree.FunctionDefinition) or offset <= function.body.start:
        return 0
    if not text.startswith(("{", "｛"), function.body.start) and not function.body.statements:
        return 0
    chain: list[tree.Node] = [function]
    node: tree.Node | None = function.body
    while node is not None and not _is_closed(node, text, offset):
        chain.append(node)
        node = _last_begun(node, offset)
    blocks = [each for each in chain if isinstance(each, tree.Block)]
    if not blocks:
        return function.body.end
    block = blocks[-1]
    depth = chain.index(block) + 1
    unfinished = [each for each in chain[depth:] if offset < each.end or text[each.end - 1] not in ";}"]
    found.holders = chain[:depth] + unfinished
    statements = block.statements
    index = bisect_left(statements, offset, key=lambda each: each.start) - 1
    if index < 0:
        return block.start
    found.last_statement = statements[index]
    # Recovery may have cut one statement into several.
    floor = max(index - _MOST_FRAGMENTS, 0)
    while index > floor and text[statements[index - 1].end - 1] not in ";}":
        index -= 1
    return statements[index].start


def _is_closed(node: tree.Node, text: str, offset: int) -> bool:
    if not isinstance(node, tree.Block) or offset < node.end:
        return False
    if not text.startswith(("{", "｛"), node.start):
        return text[node.end - 1] in ";}" or not node.statements
    return text[node.end - 1] in "}｝" and not (node.statements and node.statements[-1].end == node.end)


def _last_begun(node: tree.Node, offset: int) -> tree.Node | None:
    parts: list[tree.Statement] = []
    if isinstance(node, tree.Block):
        parts = node.statements
    elif isinstance(node, tree.If):
        parts = [node.then, node.otherwise] if node.otherwise else [node.then]
    elif isinstance(node, tree.Loop):
        parts = [node.body]
    index = bisect_left(parts, offset, key=lambda each: each.start)
    return parts[index - 1] if index else None


def _read_phrase(found: Surroundings, source: str, dialect: Dialect) -> None:
    tokens = tokenise(source.removeprefix("\ufeff"))
    count, phrase, brackets = len(tokens), found.phrase, found.brackets
    gap = tokens.source[tokens.ends[count - 1] if count else 0 :]
    comments = COMMENTS.findall(gap)
    in_line_comment = bool(comments) and comments[-1].startswith("//") and gap.endswith(comments[-1])
    found.in_comment = in_line_comment or "/*" in tokens.texts
    is_open_string = count > 0 and not gap and tokens.kinds[count - 1] == Kind.UNCLOSED_STRING
    found.in_string = is_open_string or (count > 0 and not gap and tokens.texts[count - 1] in ("'", "\\"))
    found.in_directive = count > 0 and not gap and tokens.kinds[count - 1] == Kind.DIRECTIVE
    found.begins_line = "\n" in gap or "\r" in gap
    in_list = False
    types, qualifiers = (*types_of(dialect), "void"), qualifiers_of(dialect)
    for text in tokens.texts[:count]:
        if not text.isascii():
            text = ASCII_FOR.get(text, text)
        in_list = (in_list and bool(brackets)) or (text == "{" and phrase[-1:] == ["="])
        ends_phrase = text in (";", "else") or (text in ("{", "}") and not in_list) or text[0] == "#"
        if found.in_head:
            ends_phrase |= text in (",", ")") and not brackets
            found.in_head = text not in ("{", "}") and (text != ")" or bool(brackets))
        elif text == "(" and phrase[-1:] == ["for"] and dialect.has(Feature.FOR):
            ends_phrase = found.in_head = True
        is_qualified = bool(phrase) and phrase[-1] in qualifiers
        if text in _STATEMENT_WORDS or (text in types and found.holders and not is_qualified):
            phrase.clear()
            brackets.clear()
        elif text in ("(", "[", "{"):
            brackets.append(Bracket(len(phrase)))
        elif text == "," and brackets:
            brackets[-1].commas += 1
        elif text == "=":
            brackets.clear()
        elif text in _OPENERS and brackets:
            while brackets and phrase[brackets.pop().index] != _OPENERS[text]:
                pass
            ends_phrase |= not brackets and phrase[0] in ("if", "while") and text == ")"
        phrase.append(text)
        if ends_phrase:
            found.is_branch = text in (")", "else")
            phrase.clear()
            brackets.clear()
