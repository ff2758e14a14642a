"""Run ANTLR's generated rules without the weight of its runtime.

The generated code reaches its token stream, error strategy and predictor through the parser, and this
class stands in for all three. In place of a parse tree it keeps one stack: each token matched is pushed
as its index, and as a rule ends, all that it pushed is reduced to one recipe.
"""

from typing import Any, NamedTuple

from sysy_compiler.syntax import recipes, tree
from sysy_compiler.syntax.generated.SysYParser import SysYParser
from sysy_compiler.syntax.recipes import Recipe
from sysy_compiler.syntax.tokens import SPELLINGS, Kind, Tokens

Generated: Any = SysYParser
"""ANTLR's class, whose methods have no annotations."""

_OPERATORS = {kind: each for each in tree.Operator for kind, text in SPELLINGS.items() if text == each.value}
_SCALARS = {Kind.INT: tree.Scalar.INT, Kind.FLOAT: tree.Scalar.FLOAT, Kind.VOID: tree.Scalar.VOID}
_CHAINS = frozenset(range(Kind.RULE_expression, Kind.RULE_product + 1))
_ELSE_IF = next(
    state.decision
    for state in SysYParser.atn.decisionToState
    if state.ruleIndex == Kind.RULE_ifStatement and state.stateType == state.STAR_LOOP_ENTRY
)


class Matched(NamedTuple):
    """What one rule matched. Tokens count from the engine's origin; a missing one is left out."""

    first: int
    last: int
    tokens: list[int]
    parts: list[Any]
    clean: bool


class Engine(Generated):  # type: ignore[misc]
    state = -1  # The runtime's is a property, and generated code sets it at every step.
    sync = reportMatch = staticmethod(id)  # Called at every choice; a built-in does nothing fastest.

    def __init__(self, tokens: Tokens) -> None:
        self._input = self._errHandler = self._interp = self
        self._ctx = None
        self.tokens = tokens
        self.kinds = tokens.kinds
        self.index = 0
        self.origin = 0
        self.mistakes = 0
        self.stack: list[Any] = []
        self.frames: list[tuple[int, int, int, int]] = []

    def release(self) -> None:
        """End the engine's references to itself, so that it is freed without the cycle collector."""
        del self._input, self._errHandler, self._interp

    def LA(self, _: int) -> int:
        return self.kinds[self.index]

    def consume(self) -> None:
        self.stack.append(self.index - self.origin)
        self.index += 1

    def match(self, kind: int) -> None:
        if self.kinds[self.index] == kind:
            self.stack.append(self.index - self.origin)
            self.index += 1
        else:
            self.mismatch(kind)

    def mismatch(self, kind: int) -> None:
        """The grammar wants `kind` here. The parse goes on as if it had been there."""
        raise NotImplementedError

    def adaptivePredict(self, _input: object, decision: int, _context: object) -> int:
        """Only `else` needs this: it belongs to the nearest `if`. 1 takes it and 2 leaves it."""
        if self.kinds[self.index] != Kind.ELSE:
            return 2
        return 1 if decision != _ELSE_IF or self.kinds[self.index + 1] == Kind.IF else 2

    def enterOuterAlt(self, _context: object, _alternative: int) -> None:
        pass

    def enterRule(self, _context: object, _state: int, rule: int) -> None:
        self.frames.append((rule, len(self.stack), self.index, self.mistakes))

    def exitRule(self) -> None:
        try:
            rule, height, first, mistakes = self.frames.pop()
            stack = self.stack
            if rule in _CHAINS:
                if len(stack) > height + 1:
                    head, *rest = stack[height:]
                    pairs = zip(rest[::2], rest[1::2], strict=True)
                    links = [(_OPERATORS[self.kind_at(token)], token, operand) for token, operand in pairs]
                    stack[height:] = [recipes.chain(head, links)]
            elif reduce := _REDUCERS.get(rule):
                tokens: list[int] = []
                parts: list[Any] = []
                for value in stack[height:]:
                    (tokens if type(value) is int else parts).append(value)
                first, last = first - self.origin, self.index - self.origin - 1
                recipe = reduce(self, Matched(first, last, tokens, parts, mistakes == self.mistakes))
                stack[height:] = [] if recipe is None else [recipe]
        except Exception as error:
            # This runs in a `finally`. A rule cut short, by Ctrl-C say, must not hide what cut it short.
            if error.__context__ is None:
                raise

    def kind_at(self, token: int) -> int:
        return self.kinds[self.origin + token]

    def find(self, matched: Matched, kind: int) -> int | None:
        return next((token for token in matched.tokens if self.kind_at(token) == kind), None)

    def scalar(self, matched: Matched) -> tree.Scalar:
        kinds = map(self.kind_at, matched.tokens[:2])
        return next((_SCALARS[kind] for kind in kinds if kind in _SCALARS), tree.Scalar.INT)


def _operand(engine: Engine, matched: Matched) -> Recipe:
    first, last, tokens, parts, clean = matched
    kind = engine.kind_at(first)
    if kind == Kind.NAME:
        if len(tokens) > 1 and engine.kind_at(tokens[1]) == Kind.OPEN_PAREN:
            return recipes.call(first, last, parts, clean)
        if not clean and len(tokens) > 1:  # The number of subscripts is in doubt.
            return recipes.broken(first, last, [recipes.access(first, first, ()), *parts])
        return recipes.access(first, last, parts)
    if kind == Kind.INT_LITERAL:
        return recipes.number(tree.IntLiteral, first)
    if kind == Kind.OPEN_PAREN:
        return recipes.fixed(tree.Group, first, last, *parts)
    if kind == Kind.FLOAT_LITERAL:
        return recipes.number(tree.FloatLiteral, first)
    if kind == Kind.STRING:
        return recipes.string(first)
    return recipes.unary(first, last, _OPERATORS[kind], parts[0])


def _simple_statement(_: Engine, matched: Matched) -> Recipe:
    first, last, tokens, parts, _clean = matched
    if len(parts) == 2:
        return recipes.assignment(first, last, tokens[0], *parts)
    return recipes.fixed(tree.ExpressionStatement, first, last, parts[0] if parts else None)


def _jump(engine: Engine, matched: Matched) -> Recipe:
    first, last, _, parts, clean = matched
    kind = engine.kind_at(first)
    if kind != Kind.RETURN:
        return recipes.fixed(tree.Break if kind == Kind.BREAK else tree.Continue, first, last)
    if not clean and not parts:
        parts = [recipes.broken(last + 1, last)]
    return recipes.fixed(tree.Return, first, last, parts[0] if parts else None)


def _if_statement(engine: Engine, matched: Matched) -> Recipe:
    keywords = [token for token in matched.tokens if engine.kind_at(token) == Kind.IF]
    parts = matched.parts
    arms = list(zip(keywords, parts[::2], parts[1::2], strict=False))
    return recipes.branches(matched.last, arms, parts[-1] if len(parts) % 2 else None)


def _initialiser(_: Engine, matched: Matched) -> Any:
    if matched.tokens:
        return recipes.sequence(tree.InitialiserList, matched.first, matched.last, matched.parts)
    return matched.parts[0]


def _declarator(engine: Engine, matched: Matched) -> Recipe | None:
    name = engine.find(matched, Kind.NAME)
    if name is None:
        return None
    initialiser = None if engine.find(matched, Kind.ASSIGN) is None else matched.parts.pop()
    if not matched.clean and matched.parts:  # Its shape is in doubt.
        matched.parts[-1] = recipes.doubted(matched.parts[-1])
    return recipes.declarator(name, matched.last, matched.parts, initialiser)


def _declaration(engine: Engine, matched: Matched) -> Recipe:
    is_const = engine.kind_at(matched.first) == Kind.CONST
    return recipes.declaration(matched.first, matched.last, is_const, engine.scalar(matched), matched.parts)


def _parameter(engine: Engine, matched: Matched) -> Recipe | None:
    name = engine.find(matched, Kind.NAME)
    if name is None:
        return None
    sizes = None if engine.find(matched, Kind.OPEN_BRACKET) is None else matched.parts
    return recipes.parameter(matched.first, matched.last, engine.scalar(matched), name, sizes)


def _function(engine: Engine, matched: Matched) -> Recipe | None:
    name = engine.find(matched, Kind.NAME)
    if name is None:
        return None
    parameters, body = matched.parts
    return recipes.function(
        matched.first, matched.last, engine.scalar(matched), name, parameters.parts, body, parameters.clean
    )


_REDUCERS: dict[int, Any] = {
    Kind.RULE_operand: _operand,
    Kind.RULE_simpleStatement: _simple_statement,
    Kind.RULE_jump: _jump,
    Kind.RULE_condition: lambda _, matched: matched.parts[0],
    Kind.RULE_whileStatement: lambda _, m: recipes.fixed(tree.While, m.first, m.last, *m.parts),
    Kind.RULE_ifStatement: _if_statement,
    Kind.RULE_block: lambda _, m: recipes.sequence(tree.Block, m.first, m.last, m.parts),
    Kind.RULE_initialiser: _initialiser,
    Kind.RULE_declarator: _declarator,
    Kind.RULE_declaration: _declaration,
    Kind.RULE_parameter: _parameter,
    Kind.RULE_parameters: lambda _, matched: matched,
    Kind.RULE_functionDefinition: _function,
}
