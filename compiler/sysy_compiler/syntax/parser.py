"""Parse one top-level item: mend its tokens, run ANTLR's rules over them, and build the tree."""

from collections.abc import Callable

from antlr4 import RecognitionException

from sysy_compiler.diagnostics import habit_rules as habits
from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.dialect import Dialect, Feature
from sysy_compiler.diagnostics.limits import NESTING
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.braces import balance_braces
from sysy_compiler.syntax.builders import BROKEN, REUSED, Builder, ParseNode
from sysy_compiler.syntax.c_operators import mend_operators
from sysy_compiler.syntax.c_statements import READERS, read_label
from sysy_compiler.syntax.c_types import RECORDS, mend_types
from sysy_compiler.syntax.characters import mend_characters
from sysy_compiler.syntax.directives import read_directive
from sysy_compiler.syntax.driver import Generated
from sysy_compiler.syntax.recovery import Recovery
from sysy_compiler.syntax.reports import Reports, TooManyMistakesError, describe, lacks
from sysy_compiler.syntax.tokens import (
    DECLARATION_STARTS,
    END,
    OPERAND_STARTS,
    Kind,
    Tokens,
    first_set,
    tokenise,
    whole_tokens,
)
from sysy_compiler.syntax.tree import ParsedItem

_FUNCTION_STARTS = first_set(Kind.RULE_functionDefinition)
_STATEMENT_STARTS = first_set(Kind.RULE_statement)
_SIMPLE_STARTS = first_set(Kind.RULE_simpleStatement) | first_set(Kind.RULE_jump)

PhraseCache = dict[bytes, ParseNode]
"""The parse tree of each short statement, declaration or condition, by the kinds of its tokens.
`a[i] = b + 1;` and `x[y] = z + 2;` have the same parse tree, so the second is not parsed again."""
LONGEST_PHRASE = 100
MOST_PHRASES = 1_000

HUGE_ITEM = 1_000_000
"""An item of this many characters has its start tried first, since each token takes 200 bytes."""
_TRIAL_SHARES = (512, 64, 8)
_FEWEST_TRIED = 100
"""Fewer tokens than these may not show what kind of item they begin."""


def parse_item(text: str, phrases: PhraseCache, dialect: Dialect = Dialect.SYSY) -> ParsedItem:
    if dialect.has(Feature.DIRECTIVES) and (directive := read_directive(text, dialect)):
        return directive
    if len(text) >= HUGE_ITEM and (refused := _refuse_early(text, phrases, dialect)):
        return refused
    reports = Reports(tokenise(text, dialect))
    return _build(text, reports, _read(reports, phrases, is_whole=True))


def _refuse_early(text: str, phrases: PhraseCache, dialect: Dialect) -> ParsedItem | None:
    """The item as its start alone gives it, if the parser gives up there. It never does on a valid one."""
    for share in _TRIAL_SHARES:
        reports = Reports(tokenise(whole_tokens(text, len(text) // share), dialect))
        if len(reports.tokens) >= _FEWEST_TRIED:
            parsed = _read(reports, phrases, is_whole=False)
            if parsed is None or any(each.rule is rules.NESTING_TOO_DEEP for each in reports.diagnostics):
                return _build(text, reports, parsed)
    return None


def _read(reports: Reports, phrases: PhraseCache, is_whole: bool) -> ParseNode | None:
    tokens = reports.tokens
    try:
        mend_characters(tokens, reports)
        if not len(tokens) or _reject_record(tokens, reports):
            return None
        mend_types(tokens, reports)
        mend_operators(tokens, reports)
        if is_whole:
            balance_braces(tokens, reports)
        parser = _Parser(reports, phrases)
        try:
            return parser.top_level()
        finally:
            parser.release()
    except TooManyMistakesError:
        return None


def _build(text: str, reports: Reports, parsed: ParseNode | None) -> ParsedItem:
    mistakes, uncertain = len(reports.diagnostics), frozenset(reports.uncertain_names)
    builder = Builder(reports.tokens, reports.diagnostics)
    root = builder.build(parsed) if parsed else None
    return ParsedItem(
        text, root, builder.nodes, reports.in_order(), uncertain, mistakes, reports.tokens.dialect
    )


def _reject_record(tokens: Tokens, reports: Reports) -> bool:
    word = tokens.texts[0]
    if word not in RECORDS or Kind.OPEN_PAREN in tokens.kinds[:5]:
        return False
    reports.at(habits.C_KEYWORD if word == "using" else habits.STRUCTURE, 0, 0, lacks(word, RECORDS[word]))
    reports.doubt(1, len(tokens))
    return True


class _Parser(Recovery):
    """Wraps some rules, to reuse phrases, to limit nesting and to recover from a bad first token."""

    def __init__(self, reports: Reports, phrases: PhraseCache) -> None:
        super().__init__(reports)
        self.phrases = phrases
        self.statement_depth = 0
        self.phrase_depth = 0

    def top_level(self) -> ParseNode | None:
        """Read the rule `item`. A broken function is still told from a declaration, by its `(` or `{`."""
        kinds, tokens = self.kinds, self.tokens
        if not len(tokens):
            return None
        has_body = Kind.OPEN_BRACE in kinds
        is_typed = kinds[0] in _FUNCTION_STARTS
        if is_typed and kinds[2] == Kind.OPEN_PAREN and not has_body and Kind.SEMICOLON in kinds:
            message = Message(
                "SysY has no prototypes; remove this one, and define {name} above its callers",
                name=describe(tokens, 1),
            )
            self.reports.at(habits.PROTOTYPE, 0, len(tokens) - 1, message)
            self.reports.muted.append((1, len(tokens.source)))
            self.reports.doubt(1, 2)
            return None
        has_header = is_typed and (Kind.OPEN_PAREN in kinds[1:3] or kinds[2] == Kind.OPEN_BRACE)
        lacks_type = kinds[0] == Kind.NAME and kinds[1] == Kind.OPEN_PAREN and tokens.texts[0] not in READERS
        lacks_paren = is_typed and has_body and kinds[kinds.find(Kind.OPEN_BRACE) - 1] == Kind.CLOSE_PAREN
        if kinds[0] == Kind.STATIC and kinds[1] in _FUNCTION_STARTS and kinds[3] == Kind.OPEN_PAREN:
            self.complain(habits.C_KEYWORD, 0, Message("only a variable can be `static`; remove it"))
            self.index += 1
            self._item(self.functionDefinition)
        elif kinds[0] == Kind.VOID or has_header or lacks_paren or (lacks_type and has_body):
            self._item(self.functionDefinition)
            if self.stack and Kind.NAME not in [kinds[token] for token in self.stack[0].tokens]:
                self.stack.clear()  # A function without a name defines nothing.
        elif kinds[0] in DECLARATION_STARTS:
            self._item(self.declaration)
        elif kinds[0] in first_set(Kind.RULE_item):
            self._item(self.item)
        elif kinds[0] in (Kind.SEMICOLON, Kind.CLOSE_BRACE):
            rule = rules.UNEXPECTED_TOKEN if kinds[0] == Kind.SEMICOLON else rules.UNMATCHED_DELIMITER
            self.complain(rule, 0, Message("this {found} ends nothing; remove it", found=describe(tokens, 0)))
        else:
            message = Message(
                "expected a declaration or a function, found {found}; statements belong inside a function",
                found=describe(tokens, 0),
            )
            self.complain(rules.OUTSIDE_FUNCTION, 0, message)
        if self.stack and kinds[self.index] != END:
            self.unexpected(Message("a declaration or a function"))
        self.reports.doubt(self.index if self.stack else 0, len(tokens))
        return self.stack[0] if self.stack else None

    def _item(self, rule: Callable[[], object]) -> None:
        """Run `rule`. If it meets a choice that has no recovery and where nothing fits, keep no tree."""
        try:
            rule()
        except RecognitionException:
            self.unexpected(Message("a form that the grammar allows here"))
            self.stack.clear()

    def statement(self) -> None:
        index = self.phrase_start = self.index
        kind = self.kinds[index]
        if self.statement_depth >= NESTING:
            self._give_up()
            self.reduce(Kind.RULE_simpleStatement, index, 1)
            return
        self.statement_depth += 1
        if kind == Kind.NAME and self._read_as_c(index):
            pass
        elif kind in _SIMPLE_STARTS:
            self._phrase(Generated.statement, self.kinds.find(Kind.SEMICOLON, index, index + LONGEST_PHRASE))
        elif kind in _STATEMENT_STARTS:
            Generated.statement(self)
        elif kind in DECLARATION_STARTS:
            message = Message(
                "a declaration cannot be a branch or a loop's body by itself; put `{{ }}` around it"
            )
            self.phrase_start = index - 1
            self.complain(rules.MISPLACED_DECLARATION, index, message)
            self._misplaced_declaration(index)
        else:
            self.missing_statement()
        self.statement_depth -= 1

    def _misplaced_declaration(self, index: int) -> None:
        """On the line after a half-typed `if (a)`, it still belongs to the block around."""
        end = self.kinds.find(Kind.SEMICOLON, index, index + 1_000)
        if self.tokens.begins_line(index) and end > 0 and self.kinds[end + 1] != Kind.ELSE:
            self.reduce(Kind.RULE_block, index)
            return
        self.declaration()
        self.reports.doubt(index, self.index)
        self.reduce(Kind.RULE_block, index, 1)

    def _read_as_c(self, index: int) -> bool:
        reader = READERS.get(self.tokens.texts[index])
        if reader is None and self.kinds[index + 1] == Kind.COLON:
            reader = read_label
        return reader is not None and reader(self)

    def declaration(self) -> None:
        index = self.index
        self._phrase(Generated.declaration, self.kinds.find(Kind.SEMICOLON, index, index + LONGEST_PHRASE))

    def assignments(self) -> None:
        if self.kinds[self.index] in DECLARATION_STARTS:
            message = Message("the head of a `for` declares nothing; declare this before the loop")
            self.complain(rules.MISPLACED_DECLARATION, self.index, message)
            self.reports.doubt(self.index, self.kinds.find(Kind.SEMICOLON, self.index))
            while self.kinds[self.index] in DECLARATION_STARTS:
                self.index += 1
        Generated.assignments(self)

    def assignment(self) -> None:
        """Each one in the head of a `for` is a phrase, until the head has had its one error."""
        # The `++` of `++i` was reported and dropped, and a new phrase would not know that.
        gap = self.tokens.ends[self.index - 1], self.tokens.starts[self.index]
        if self.last_complaint < self.phrase_start and not self.is_mended(*gap):
            self.phrase_start = self.index
        Generated.assignment(self)

    def condition(self) -> None:
        last = self.closer(self.index + 1, Kind.CLOSE_PAREN) or -1
        self._phrase(Generated.condition, last if self.kinds[self.index] == Kind.OPEN_PAREN else -1)

    def _phrase(self, rule: Callable[["_Parser"], object], last: int) -> None:
        """Run `rule`, unless it has already read tokens of the same kinds as those from here to `last`."""
        first = self.phrase_start = self.index
        key = bytes(self.kinds[first : last + 1]) if last - first < LONGEST_PHRASE else b""
        if known := self.phrases.get(key):
            self.stack.append(ParseNode(REUSED, first, last, [known]))
            self.index = last + 1
            return
        mistakes = self.mistakes
        rule(self)
        if key and self.mistakes == mistakes and self.index == last + 1 and self._is_plain(key, first):
            if len(self.phrases) >= MOST_PHRASES:
                self.phrases.clear()
            self.phrases[key] = self.stack[-1]

    def _is_plain(self, key: bytes, first: int) -> bool:
        """False for `a + b = 1;`, which would be read otherwise with a line break before `b`."""
        assigns = Kind.ASSIGN in key or Kind.COMPOUND_ASSIGN in key
        return not assigns or key[0] in DECLARATION_STARTS or self.begins_assignment(first)

    def operand(self) -> None:
        index = self.index
        kind = self.kinds[index]
        if self.phrase_depth >= NESTING:
            self._give_up()
            return
        self.phrase_depth += 1
        if kind not in OPERAND_STARTS or (index > self.phrase_start and self._is_next_statement(index)):
            self.missing_operand()
        else:
            Generated.operand(self)
        self.phrase_depth -= 1

    def _is_next_statement(self, index: int) -> bool:
        """After a half-typed `a = b +`, the next line's `c = 1;` is not the missing operand."""
        kinds = self.kinds
        if kinds[index + 1] not in (Kind.ASSIGN, Kind.OPEN_BRACKET) or kinds[index - 1] == Kind.SEMICOLON:
            return False
        return self.tokens.begins_line(index) and self.begins_assignment(index)

    def initialiser(self) -> None:
        kind = self.kinds[self.index]
        if self.phrase_depth >= NESTING:
            self._give_up()
        elif kind == Kind.OPEN_BRACE:
            self.phrase_depth += 1
            Generated.initialiser(self)
            self.phrase_depth -= 1
        elif kind in OPERAND_STARTS:
            Generated.initialiser(self)
        else:
            self.expression()

    def _give_up(self) -> None:
        """Leave the rest of the item unread."""
        first = self.index
        message = Message(
            "this is nested more than {nesting:,} deep; move part of it to a function or a variable",
            nesting=NESTING,
        )
        self.reports.at(rules.NESTING_TOO_DEEP, first, first, message)
        self.reports.doubt(first, len(self.tokens))
        self.mistakes += 1
        self.last_complaint = len(self.kinds)
        self.index = len(self.tokens)
        self.reduce(BROKEN, first)
