"""Phrase-level error recovery: carry on after a syntax error.

A missing token is taken as read and a missing operand becomes a `Broken` node, so the generated rules
always run to their end. After one error the rest of its phrase (a statement, a declaration, a condition or
a header) raises no more, since they would only be echoes.
"""

from bisect import bisect_left
from functools import cached_property

from sysy_compiler.diagnostics import habit_rules as habits
from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, Rule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.braces import UNCLOSED
from sysy_compiler.syntax.builders import BROKEN, ParseNode
from sysy_compiler.syntax.c_types import AFTER_VARIABLE
from sysy_compiler.syntax.driver import Driver
from sysy_compiler.syntax.reports import Reports, describe, either, expected_after
from sysy_compiler.syntax.tokens import (
    DECLARATION_STARTS,
    END,
    KEYWORDS,
    OPERAND_STARTS,
    SPELLINGS,
    Kind,
    Tokens,
    spellings_in,
)

_BOUNDARIES = KEYWORDS | {Kind.SEMICOLON, Kind.OPEN_BRACE, Kind.CLOSE_BRACE, END}
_INFIXES = frozenset(range(Kind.TIMES, Kind.OR + 1))
_BEFORE_OPERAND = _INFIXES | {Kind.OPEN_PAREN, Kind.COMMA, Kind.ASSIGN}
_OPERATOR = Message("an operator")
_OPENERS = {
    Kind.CLOSE_PAREN: Kind.OPEN_PAREN,
    Kind.CLOSE_BRACKET: Kind.OPEN_BRACKET,
    Kind.CLOSE_BRACE: Kind.OPEN_BRACE,
}


def _name_of(kind: int) -> Message | str:
    """How a message names a kind of token, such as `;` or a string."""
    if kind in SPELLINGS:
        return f"`{SPELLINGS[kind]}`"
    return Message("a {kind}", kind=Kind.symbolicNames[kind].lower())


def _expected_here(wanted: Message | str, tokens: Tokens, index: int) -> Message:
    return Message("expected {wanted}, found {found}", wanted=wanted, found=describe(tokens, index))


class Recovery(Driver):
    def __init__(self, reports: Reports) -> None:
        super().__init__(reports.tokens)
        self.reports = reports
        self.phrase_start = 0
        self.last_complaint = -1
        self.switch_depth = 0
        self.mended = sorted(diagnostic.start for diagnostic in reports.diagnostics)
        """These are the offsets of the mistakes that were reported before the parse."""

    @cached_property
    def has_goto(self) -> bool:
        return "goto" in self.tokens.texts

    def is_mended(self, start: int, end: int) -> bool:
        return bisect_left(self.mended, start) < bisect_left(self.mended, end)

    def complain(self, rule: Rule, token: int, message: Message, *related: Related) -> None:
        """Report a syntax error, unless this phrase already has one."""
        self.mistakes += 1
        tokens = self.tokens
        since = tokens.starts[self.phrase_start]
        until = tokens.ends[self.index - tokens.begins_line(self.index)]
        if self.last_complaint < self.phrase_start and not self.is_mended(since, until):
            self.reports.add(Diagnostic(rule, tokens.starts[token], tokens.ends[token], message, related))
        self.last_complaint = max(self.phrase_start, self.index - 1)
        if self.kinds[self.index] == END:
            self.last_complaint = len(self.kinds)

    def expected(self, rule: Rule, what: Message | str) -> None:
        """Point at what stands in its place, or at the end of the line that lacks it."""
        tokens, index = self.tokens, self.index
        if index and (tokens.starts[index] == tokens.ends[index] or tokens.begins_line(index)):
            self.complain(rule, index - 1, expected_after(what, tokens, index - 1))
        else:
            self.complain(rule, index, _expected_here(what, tokens, index))

    def skip_to(self, stop: int) -> None:
        if any(frame[0] in (Kind.RULE_declaration, Kind.RULE_parameters) for frame in self.frames[-3:]):
            self.reports.doubt(self.index, stop)
        self.mistakes += 1
        self.index = stop

    def reduce(self, rule: int, first: int, parts: int = 0) -> None:
        """Replace the top `parts` of the stack by a node, as if `rule` had matched from `first` to here."""
        height = len(self.stack) - parts
        self.stack[height:] = [ParseNode(rule, first, self.index - 1, self.stack[height:])]

    def broken_statement(self, first: int) -> None:
        """Push a statement that stands for the unreadable tokens from `first` to here."""
        self.reduce(BROKEN, first)
        self.reduce(Kind.RULE_simpleStatement, first, 1)

    def begins_assignment(self, index: int) -> bool:
        if self.kinds[index] != Kind.NAME:
            return False
        index += 1
        while self.kinds[index] == Kind.OPEN_BRACKET and (end := self.closer(index + 1, Kind.CLOSE_BRACKET)):
            index = end + 1
        return self.kinds[index] in (Kind.ASSIGN, Kind.COMPOUND_ASSIGN)

    def closer(self, index: int, kind: int, passes: frozenset[int] = frozenset()) -> int | None:
        """The token that closes what is open at `index`, if it is in this phrase and not far off."""
        depth = 0
        for each in range(index, self.kinds.rfind(kind, index, index + 2_000) + 1):
            found = self.kinds[each]
            if found == kind and depth == 0:
                return each
            depth += (found == _OPENERS[kind]) - (found == kind)
            if found in _BOUNDARIES and found not in passes and found not in (kind, _OPENERS[kind]):
                break
        return None

    def skip_statement(self) -> None:
        """Go past the next `;`, but not into another line, block or statement."""
        stop = self.index
        while not self.tokens.begins_line(stop) or self.kinds[stop - 1] in (Kind.COMMA, Kind.OPEN_PAREN):
            kind = self.kinds[stop]
            if kind == Kind.OPEN_BRACE and self.kinds[stop - 1] in (Kind.ASSIGN, Kind.CLOSE_BRACKET):
                stop = self.closer(stop + 1, Kind.CLOSE_BRACE) or stop
            elif kind in _BOUNDARIES and not (kind in KEYWORDS and self.kinds[stop - 1] in _BEFORE_OPERAND):
                break
            stop += 1
        self.skip_to(stop + (self.kinds[stop] == Kind.SEMICOLON))

    def recoverInline(self, _parser: object) -> None:
        """The generated rules call this when they want one of a set of tokens, and find another."""
        unsaid = {Kind.COMPOUND_ASSIGN} | SPELLINGS.keys() - spellings_in(self.tokens.dialect).keys()
        kinds = [kind for kind in self.atn.nextTokens(self.atn.states[self.state]) if kind not in unsaid]
        self.expected(rules.MISSING_TOKEN, either(*map(_name_of, kinds)))
        if self.kinds[self.index] in KEYWORDS and self.kinds[self.index + 1] != END:
            self.index += 1 + (self.kinds[self.index + 1] in (Kind.INT, Kind.FLOAT, Kind.CHAR))

    def match(self, kind: int) -> None:
        """The generated rules call this for each token. If it is missing, they go on as if it were there."""
        rule = self.frames[-1][0]
        if self.kinds[self.index] == kind:
            self.consume()
        elif kind == Kind.SEMICOLON and rule == Kind.RULE_forStatement:
            self._end_part_of_head()
        elif kind == Kind.SEMICOLON:
            self._end_statement()
        elif kind == Kind.NAME:
            self._missing_name()
        elif kind == Kind.CLOSE_BRACE and rule == Kind.RULE_block:
            self._end_block()
        elif kind in _OPENERS:
            self._close(kind, rule)
        else:
            self.expected(rules.MISSING_TOKEN, _name_of(kind))
            if kind == Kind.OPEN_BRACE and (brace := self.kinds.find(kind, self.index)) >= 0:
                self.reports.doubt(self.index, brace)
                self.index = brace
                self.consume()

    def missing_operand(self) -> None:
        first = self.index
        kind, before = self.kinds[first], self.kinds[first - 1]
        if kind == Kind.CLOSE_BRACKET and before == Kind.OPEN_BRACKET:
            owner = next(rule for rule, start, *_ in reversed(self.frames) if start < first)
            is_size = owner in (Kind.RULE_declarator, Kind.RULE_parameter)
            wanted = Message("the array's size") if is_size else Message("a subscript")
            self.expected(rules.MISSING_EXPRESSION, wanted)
        elif kind == Kind.CLOSE_BRACE and before == Kind.COMMA:
            message = Message("SysY allows no `,` after the last element; remove it")
            self.complain(rules.UNEXPECTED_TOKEN, first - 1, message)
        else:
            self.expected(rules.MISSING_EXPRESSION, Message("an expression"))
        while self.kinds[self.index] in _INFIXES:
            self.index += 1
        if self.index > first and self.kinds[self.index] in OPERAND_STARTS:
            self.operand()
            self.reduce(BROKEN, first, 1)
            return
        if kind == Kind.OPEN_BRACE and before == Kind.ASSIGN:
            self.index = (self.closer(first + 1, Kind.CLOSE_BRACE) or first - 1) + 1
        self.reduce(BROKEN, first)

    def missing_statement(self) -> None:
        first = self.index
        kind = self.kinds[first]
        in_block = self.frames[-1][0] == Kind.RULE_block
        if kind == Kind.ELSE and in_block:
            advice = Message("if the `if` before it has several statements, put `{{ }}` around them")
            message = Message("this `else` belongs to no `if`; {advice}", advice=advice)
            self.complain(rules.UNEXPECTED_TOKEN, first, message)
            self.index += 1
            self.statement()
            return
        if kind in (Kind.CLOSE_BRACE, Kind.ELSE, END):
            self.phrase_start = max(0, first - 1)
            self.expected(rules.MISSING_TOKEN, Message("a statement"))
        else:
            self.unexpected(Message("a statement"))
            self.index += 1
            if kind in _OPENERS and not in_block:
                self.statement()
                return
            self.reports.doubt(self.index, self.index + (kind == Kind.VOID))
            self.skip_statement()
        self.broken_statement(first)

    def unexpected(self, wanted: Message | str) -> None:
        found = describe(self.tokens, self.index)
        if self.kinds[self.index] in _OPENERS:
            message = Message("this {found} closes nothing; remove it", found=found)
            self.complain(rules.UNMATCHED_DELIMITER, self.index, message)
        else:
            self.complain(rules.UNEXPECTED_TOKEN, self.index, _expected_here(wanted, self.tokens, self.index))

    def _missing_name(self) -> None:
        kinds, index = self.kinds, self.index
        is_used_as_name = kinds[index] in KEYWORDS and kinds[index + 1] in AFTER_VARIABLE
        if is_used_as_name and not self.tokens.begins_line(index):
            found = describe(self.tokens, index)
            message = Message("expected a name, but {found} is a keyword", found=found)
            self.complain(rules.MISSING_TOKEN, index, message)
            self.index += 1
            return
        self.expected(rules.MISSING_TOKEN, Message("a name"))
        while self.kinds[self.index] == Kind.NOT:
            self.index += 1
        if self.kinds[self.index] in (Kind.NAME, Kind.STRING, Kind.INT_LITERAL):
            self.skip_to(self.index + 1)

    def _end_statement(self) -> None:
        index = self.index
        kind = self.kinds[index]
        is_declaration = self.frames[-1][0] == Kind.RULE_declaration
        is_call = kind == Kind.NAME and self.kinds[index + 1] == Kind.OPEN_PAREN
        is_next = kind in _BOUNDARIES or (not is_declaration and (is_call or self.begins_assignment(index)))
        opens_list = kind == Kind.OPEN_BRACE and self.kinds[index - 1] == Kind.CLOSE_BRACKET
        if self.tokens.begins_line(index) or (is_next and not opens_list):
            self.complain(rules.MISSING_SEMICOLON, index - 1, expected_after("`;`", self.tokens, index - 1))
            if kind not in KEYWORDS or self.kinds[index - 1] not in _INFIXES | {Kind.ASSIGN}:
                return
        elif kind in (Kind.ASSIGN, Kind.COMPOUND_ASSIGN):
            self._nested_assignment()
        elif kind == Kind.COMMA:
            message = Message("SysY has no comma operator; write `;` between statements")
            self.complain(habits.COMMA_OPERATOR, index, message)
        elif kind == Kind.OPEN_PAREN and is_declaration:
            message = Message("a function is declared only by its definition, outside any other")
            self.complain(habits.PROTOTYPE, index, message)
        else:
            self.unexpected(either("`=`", "`,`", "`;`") if is_declaration else either(_OPERATOR, "`;`"))
        self.skip_statement()

    def _end_part_of_head(self) -> None:
        """The head of a `for` lacks a `;`. A `,` in its place is stepped over."""
        kind = self.kinds[self.index]
        if kind in (Kind.ASSIGN, Kind.COMPOUND_ASSIGN):
            self._nested_assignment()
            self.skip_statement()
        else:
            self.expected(rules.MISSING_SEMICOLON, "`;`")
            self.index += kind == Kind.COMMA

    def _nested_assignment(self) -> None:
        message = Message(
            "an assignment is a statement of its own in SysY; move it out, or to compare, write `==`"
        )
        self.complain(habits.ASSIGNMENT_AS_VALUE, self.index, message)

    def _end_block(self) -> None:
        while (kind := self.kinds[self.index]) not in (Kind.CLOSE_BRACE, END):
            self.declaration() if kind in DECLARATION_STARTS else self.statement()
        if kind == Kind.CLOSE_BRACE:
            self.consume()
        elif not self.tokens.braces_lost and self.kinds[opener := self.frames[-1][1]] == Kind.OPEN_BRACE:
            self.phrase_start = self.index
            self.complain(rules.UNCLOSED_DELIMITER, opener, UNCLOSED)

    def _close(self, kind: int, rule: int) -> None:
        found, index = self.kinds[self.index], self.index
        passes = KEYWORDS - {Kind.IF, Kind.WHILE, Kind.FOR, Kind.ELSE, Kind.RETURN}
        if rule == Kind.RULE_parameters:
            passes |= {Kind.SEMICOLON}
        end = self.closer(index, kind, passes)
        spelling = _name_of(kind)
        if end is None:
            own = reversed(self.matched[self.frames[-1][3] :])
            opener = next((token for token in own if self.kinds[token] == _OPENERS[kind]), None)
            related = []
            if opener is not None:
                span = self.tokens.starts[opener], self.tokens.ends[opener]
                related.append(Related(*span, Message("it opens here")))
            message = expected_after(spelling, self.tokens, index - 1)
            self.complain(rules.UNCLOSED_DELIMITER, index - 1, message, *related)
            if rule == Kind.RULE_condition and found in (Kind.CLOSE_BRACKET, Kind.SEMICOLON):
                self.index += 1 + (self.kinds[index + 1] == kind)
            return
        if found in (Kind.ASSIGN, Kind.COMPOUND_ASSIGN) and rule in (Kind.RULE_condition, Kind.RULE_operand):
            self._nested_assignment()
        elif rule == Kind.RULE_parameter and self.kinds[index - 1] == Kind.OPEN_BRACKET:
            message = Message("an array parameter's first dimension is empty; write `[]`")
            self.complain(rules.UNEXPECTED_TOKEN, index, message)
        elif found == Kind.COMMA and kind == Kind.CLOSE_BRACKET:
            message = Message("each dimension has its own brackets; write `][`")
            self.complain(rules.UNEXPECTED_TOKEN, index, message)
        elif rule == Kind.RULE_parameters:
            first = Message("a parameter's type, `int` or `float`")
            self.unexpected(first if self.kinds[index - 1] == Kind.OPEN_PAREN else either("`,`", "`)`"))
        elif self.kinds[index - 1] in (_OPENERS[kind], Kind.COMMA):
            self.unexpected(Message("an expression"))
        else:
            self.unexpected(either("`,`" if rule == Kind.RULE_initialiser else _OPERATOR, spelling))
        self.skip_to(end)
        self.consume()
