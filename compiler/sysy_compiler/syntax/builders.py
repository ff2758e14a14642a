"""Turn a parse tree into a syntax tree, with one builder for each rule of the grammar.

A node is numbered as it is made, so its children come before it. After a syntax error a rule may lack
some of its tokens. A token without text stands for one that was reported, and makes a `Broken` node.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.compound import diagnose_compound
from sysy_compiler.syntax.strings import decode_character, decode_string
from sysy_compiler.syntax.tokens import Kind, Tokens

BROKEN = -1
"""In place of a rule: text that error recovery skipped, with the expressions that it found there."""
REUSED = -2
"""In place of a rule: the one part was parsed elsewhere, from tokens of the same kinds as these."""

_OPERATORS = {each.value: each for each in tree.Operator}
_JUMPS = {Kind.BREAK: tree.Break, Kind.CONTINUE: tree.Continue, Kind.RETURN: tree.Return}
_SCALARS = {getattr(Kind, each.name): each for each in tree.Scalar}


@dataclass(slots=True)
class ParseNode:
    """What one rule matched, from token `first` to token `last`."""

    rule: int
    first: int
    last: int
    parts: Sequence["ParseNode"]
    """What the rules inside it matched."""
    tokens: Sequence[int] = ()
    """The tokens that it matched itself."""
    is_clean: bool = True
    """False if there is a syntax error inside it."""


class Builder:
    def __init__(self, tokens: Tokens, diagnostics: list[Diagnostic]) -> None:
        self.tokens = tokens
        self.diagnostics = diagnostics
        self.nodes: list[tree.Node] = []
        self.shift = 0
        """Inside a reused part, this is how far its tokens have moved."""

    def build(self, node: ParseNode) -> Any:
        return BUILDERS[node.rule](self, node)

    def build_all(self, nodes: Sequence[ParseNode]) -> list[Any]:
        return [BUILDERS[node.rule](self, node) for node in nodes] if nodes else []

    def kind(self, token: int) -> int:
        return self.tokens.kinds[token + self.shift]

    def text(self, token: int) -> str:
        return self.tokens.texts[token + self.shift]

    def start(self, token: int) -> int:
        return self.tokens.starts[token + self.shift]

    def find(self, node: ParseNode, kind: int) -> int | None:
        return next((token for token in node.tokens if self.kind(token) == kind), None)

    def add(self, kind: Callable[..., tree.Node], first: int, last: int, *fields: object) -> tree.Node:
        """Make a node over these tokens. One without tokens sits at the end of the token before it."""
        end = self.tokens.ends[last + self.shift]
        start = self.tokens.starts[first + self.shift] if first <= last else end
        node = kind(len(self.nodes), start, end, *fields)
        self.nodes.append(node)
        return node

    def join(self, left: Any, sign: int, right: Any, operator: tree.Operator | None) -> Any:
        """Make the node for `left sign right`."""
        place = len(self.nodes), left.start, right.end
        if operator is None:
            self.nodes.append(tree.Broken(*place, [left, right]))
        else:
            self.nodes.append(tree.Binary(*place, operator, self.start(sign), left, right))
        return self.nodes[-1]


def _function_definition(b: Builder, node: ParseNode) -> tree.Node:
    header, body = node.parts
    name = node.tokens[-1]
    fields = _scalar(b, node), b.text(name), b.start(name), b.build(header), b.build(body), header.is_clean
    return b.add(tree.FunctionDefinition, node.first, node.last, *fields)


def _scalar(b: Builder, node: ParseNode) -> tree.Scalar:
    """The type that a rule names. A missing one is taken to be `int`."""
    return next((_SCALARS[kind] for kind in map(b.kind, node.tokens) if kind in _SCALARS), tree.Scalar.INT)


def _named_parts(b: Builder, node: ParseNode) -> list[tree.Node]:
    """Parameters or declarators. One whose name is missing declares nothing, and is left out."""
    return [b.build(part) for part in node.parts if part.is_clean or b.find(part, Kind.NAME) is not None]


def _parameter(b: Builder, node: ParseNode) -> tree.Node:
    name = b.find(node, Kind.NAME)
    assert name is not None
    sizes = None if b.find(node, Kind.OPEN_BRACKET) is None else b.build_all(node.parts)
    return b.add(tree.Parameter, node.first, node.last, _scalar(b, node), b.text(name), b.start(name), sizes)


def _declaration(b: Builder, node: ParseNode) -> tree.Node:
    is_const, is_static = b.find(node, Kind.CONST) is not None, b.kind(node.first) == Kind.STATIC
    fields = is_const, _scalar(b, node), _named_parts(b, node), is_static
    return b.add(tree.Declaration, node.first, node.last, *fields)


def _declarator(b: Builder, node: ParseNode) -> tree.Node:
    has_value = b.kind(node.tokens[-1]) == Kind.ASSIGN
    sizes = b.build_all(node.parts[:-1] if has_value else node.parts)
    if sizes and not node.is_clean:  # The array's shape is in doubt.
        sizes[-1] = tree.Broken(len(b.nodes), sizes[-1].start, sizes[-1].end, [sizes[-1]])
        b.nodes.append(sizes[-1])
    value = b.build(node.parts[-1]) if has_value else None
    return b.add(tree.Declarator, node.tokens[0], node.last, b.text(node.tokens[0]), sizes, value)


def _if_statement(b: Builder, node: ParseNode) -> Any:
    """The grammar reads a chain of `else if` as a loop. In the tree, each `if` holds the next one."""
    parts = b.build_all(node.parts)
    rest = parts.pop() if len(parts) % 2 else None
    for keyword in reversed([token for token in node.tokens if b.kind(token) == Kind.IF]):
        then, condition = parts.pop(), parts.pop()
        rest = b.add(tree.If, keyword, node.last, condition, then, rest)
    return rest


def _for_statement(b: Builder, node: ParseNode) -> tree.Node:
    initial, *condition, steps, body = b.build_all(node.parts)
    return b.add(tree.For, node.first, node.last, initial, condition[0] if condition else None, steps, body)


def _assignment(b: Builder, node: ParseNode) -> tree.Node:
    if node.tokens:
        return _simple_statement(b, node)
    remains = b.add(tree.Broken, node.first, node.last, b.build_all(node.parts))  # The `=` is missing.
    return b.add(tree.ExpressionStatement, node.first, node.last, remains)


def _jump(b: Builder, node: ParseNode) -> tree.Node:
    kind = _JUMPS[b.kind(node.first)]
    values = b.build_all(node.parts)
    if kind is tree.Return and not values:
        values = [None if node.is_clean else b.add(tree.Broken, node.last + 1, node.last, [])]
    return b.add(kind, node.first, node.last, *values)


def _simple_statement(b: Builder, node: ParseNode) -> tree.Node:
    first_node = len(b.nodes)
    parts = b.build_all(node.parts)
    if len(parts) < 2:
        return b.add(tree.ExpressionStatement, node.first, node.last, parts[0] if parts else None)
    (target, value), sign = parts, node.tokens[0]
    if type(target) is not tree.Access:
        if not any(type(each) is tree.Broken for each in b.nodes[first_node:]):
            message = Message(
                "only a variable or an array element can be assigned to; to compare, write `==`"
            )
            b.diagnostics.append(Diagnostic(rules.INVALID_TARGET, target.start, target.end, message))
        remains = b.add(tree.Broken, node.first, node.last, parts)
        return b.add(tree.ExpressionStatement, node.first, node.last, remains)
    if b.text(sign) != "=":  # `a += b` is read as `a = a + b`, so the target is built a second time.
        value = b.join(b.build(node.parts[0]), sign, value, _OPERATORS[b.text(sign)[0]])
        b.diagnostics.append(diagnose_compound(b.tokens.source, b.nodes[first_node:], target, value))
    return b.add(tree.Assignment, node.first, node.last, target, value)


def _binary(b: Builder, node: ParseNode) -> Any:
    """Operators of one precedence group to the left."""
    left = b.build(node.parts[0])
    for index, sign in enumerate(node.tokens, 1):
        text = b.text(sign)
        left = b.join(left, sign, b.build(node.parts[index]), _OPERATORS[text] if text else None)
    return left


def _operand(b: Builder, node: ParseNode) -> tree.Node:
    first, last, text = node.first, node.last, b.text(node.first)
    match b.kind(first):
        case Kind.NAME if len(node.tokens) == 1:
            return b.add(tree.Access, first, last, text, [])
        case Kind.INT_LITERAL:
            return b.add(tree.IntLiteral, first, last, text)
        case Kind.FLOAT_LITERAL:
            return b.add(tree.FloatLiteral, first, last, text)
        case Kind.NAME if b.kind(node.tokens[1]) == Kind.OPEN_PAREN:
            return b.add(tree.Call, first, last, text, b.build_all(node.parts), node.is_clean)
        case Kind.NAME if node.is_clean:
            return b.add(tree.Access, first, last, text, b.build_all(node.parts))
        case Kind.NAME:  # The number of subscripts is in doubt.
            array = b.add(tree.Access, first, first, text, [])
            return b.add(tree.Broken, first, last, [array, *b.build_all(node.parts)])
        case Kind.OPEN_PAREN:
            return b.add(tree.Group, first, last, *b.build_all(node.parts))
        case _ if not text:
            return b.add(tree.Broken, first, last, b.build_all(node.parts))
        case Kind.CHARACTER:
            return b.add(tree.CharLiteral, first, last, decode_character(text))
        case Kind.STRING:
            return b.add(tree.StringLiteral, first, last, decode_string(text, b.start(first), b.diagnostics))
    return b.add(tree.Unary, first, last, _OPERATORS[text], *b.build_all(node.parts))


def _reused(b: Builder, node: ParseNode) -> Any:
    (original,) = node.parts
    distance = node.first - original.first
    b.shift += distance
    built = b.build(original)
    b.shift -= distance
    return built


_PRECEDENCES = range(Kind.RULE_expression, Kind.RULE_operand)

BUILDERS: dict[int, Callable[[Builder, ParseNode], Any]] = {
    Kind.RULE_functionDefinition: _function_definition,
    Kind.RULE_parameters: _named_parts,
    Kind.RULE_parameter: _parameter,
    Kind.RULE_declaration: _declaration,
    Kind.RULE_declarator: _declarator,
    Kind.RULE_initialiser: lambda b, n: b.add(tree.InitialiserList, n.first, n.last, b.build_all(n.parts)),
    Kind.RULE_block: lambda b, n: b.add(tree.Block, n.first, n.last, b.build_all(n.parts)),
    Kind.RULE_ifStatement: _if_statement,
    Kind.RULE_whileStatement: lambda b, n: b.add(tree.While, n.first, n.last, *b.build_all(n.parts)),
    Kind.RULE_forStatement: _for_statement,
    Kind.RULE_assignments: lambda b, n: b.build_all(n.parts),
    Kind.RULE_assignment: _assignment,
    Kind.RULE_condition: lambda b, n: b.build(*n.parts),
    Kind.RULE_jump: _jump,
    Kind.RULE_simpleStatement: _simple_statement,
    **dict.fromkeys(_PRECEDENCES, _binary),
    Kind.RULE_operand: _operand,
    BROKEN: lambda b, n: b.add(tree.Broken, n.first, n.last, b.build_all(n.parts)),
    REUSED: _reused,
}

TRANSPARENT = frozenset({Kind.RULE_item, Kind.RULE_initialiser, Kind.RULE_statement, *_PRECEDENCES})
"""When one of these rules matches one other rule and nothing more, it adds no node to the parse tree."""
