"""Turn declarators and parameters into symbols."""

import re
from math import prod

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, Rule
from sysy_compiler.diagnostics.limits import ARRAY_BYTES, DIMENSIONS
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.semantics.arithmetic import convert
from sysy_compiler.semantics.expressions import ExpressionChecker
from sysy_compiler.semantics.initialisers import lay_out, leaves
from sysy_compiler.semantics.symbols import GlobalSymbol, LocalSymbol, VariableSymbol, quote_name
from sysy_compiler.semantics.values import CHAR_TYPE, UNKNOWN_SIZE, Contents, Type, plain_type
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Expression, Scalar
from sysy_compiler.syntax.walk import name_span

REDEFINITION = Rule(
    "redefinition",
    what="A name is declared twice in one scope.",
    why="A use could mean either. Parameters share the scope of the function's body, and the runtime "
    "library's functions share the top level.",
    example="int main() {\n    int n = 1;\n    int n = 2;\n    return n;\n}\n",
    fixed="int main() {\n    int n = 1;\n    n = 2;\n    return n;\n}\n",
)
INVALID_DIMENSION = Rule(
    "invalid-dimension",
    what="A dimension is negative or a `float`.",
    why="A dimension counts elements.",
    example="int a[1e3];\nint main() {\n    return 0;\n}\n",
    fixed="int a[1000];\nint main() {\n    return 0;\n}\n",
)
ARRAY_TOO_LARGE = Rule(
    "array-too-large",
    what="An array needs more than 2 GB, or all the globals do together, or all the arrays of one function. "
    f"Or an array has more than {DIMENSIONS} dimensions.",
    why="The generated code addresses data with 32-bit offsets. Each element takes 4 bytes.",
    example="int a[100000][100000];\nint main() {\n    return 0;\n}\n",
    fixed="int a[1000][1000];\nint main() {\n    return 0;\n}\n",
)
MISSING_INITIALISER = Rule(
    "missing-initialiser",
    what="A `const` has no initialiser.",
    why="It can never be assigned, so its declaration is the only place to give it a value.",
    example="int main() {\n    const int n;\n    return n;\n}\n",
    fixed="int main() {\n    const int n = 0;\n    return n;\n}\n",
)
INITIALISER_NEEDS_BRACES = Rule(
    "initialiser-needs-braces",
    what="An array's initialiser is not a list.",
    why="An array is filled from a list in braces. The elements left out are zero.",
    example="int a[4] = 0;\nint main() {\n    return 0;\n}\n",
    fixed="int a[4] = {0};\nint main() {\n    return 0;\n}\n",
)
TOO_MANY_ELEMENTS = Rule(
    "too-many-elements",
    what="An initialiser list holds more than there is room for.",
    why="A list fills one array, one row or one scalar, and does not spill into the next.",
    example="int a[2] = {1, 2, 3};\nint main() {\n    return 0;\n}\n",
    fixed="int a[3] = {1, 2, 3};\nint main() {\n    return 0;\n}\n",
)

_OF_CONST, _OF_GLOBAL = Message("the initialiser of a `const`"), Message("the initialiser of a global")
_OF_STATIC = Message("the initialiser of a `static` variable")
_DECLARATOR_END = re.compile(r"\s*[,;]")


def size_in_bytes(type_: Type) -> int:
    """An empty or unknown dimension counts as 1, so that this also bounds the size of every row."""
    return 4 * prod([max(size or 1, 1) for size in type_.dimensions])


def first_declared(name: str, span: tuple[int, int]) -> Related:
    return Related(*span, Message("`{name}` is first declared here", name=name))


class DeclarationChecker:
    def __init__(self, expressions: ExpressionChecker) -> None:
        self._expressions = expressions
        self._item = expressions.item
        self._scopes = expressions.scopes
        self._frame_bytes = 0

    def parameter(self, node: tree.Parameter) -> Type:
        type_ = self._type(node, node.base, node.dimensions or [])
        if node.dimensions is not None:
            type_ = Type(type_.base, (None, *type_.dimensions))
        self._declare(LocalSymbol(node.name, type_, False, True, node.id, None))
        return type_

    def local(self, declaration: tree.Declaration) -> None:
        for node in declaration.declarators:
            type_ = self._type(node, declaration.base, node.dimensions)
            symbol = LocalSymbol(node.name, type_, declaration.is_const, False, node.id, None)
            self._declare(symbol)
            if declaration.is_const:
                symbol.contents = self._contents(node, symbol)
            elif declaration.is_static:
                self._static(node, symbol)
                continue
            elif self._characters(node, type_) is None:
                for _, expression in self._place(node, type_):
                    self._expressions.value(expression)
            if type_.dimensions:
                self._reserve(node, size_in_bytes(type_))

    def _static(self, node: tree.Declarator, symbol: LocalSymbol) -> None:
        function, statics = self._item.exports[0], self._item.statics
        statics.append(symbol)
        contents = self._contents(node, symbol) if node.initialiser else ()
        name = f"{function.name}.{node.name}.{len(statics)}"
        symbol.static = GlobalSymbol(name, symbol.type, False, contents or (), contents is not None)

    def top_level(self, declaration: tree.Declaration) -> None:
        is_const = declaration.is_const
        for node in declaration.declarators:
            type_ = self._type(node, declaration.base, node.dimensions)
            symbol = self._scopes.own[node.name] = GlobalSymbol(node.name, type_, is_const, (), False)
            contents = self._contents(node, symbol) if is_const or node.initialiser else ()
            symbol = GlobalSymbol(node.name, type_, is_const, contents or (), contents is not None)
            self._scopes.own[node.name] = self._item.symbols[node.id] = symbol
            self._item.exports.append(symbol)

    def _declare(self, symbol: LocalSymbol) -> None:
        self._item.symbols[symbol.node] = symbol
        if earlier := self._scopes.declare(symbol):
            nodes, name = self._item.parsed.nodes, symbol.name
            message = Message(
                "`{name}` is already declared in this block; give this one another name", name=name
            )
            if earlier.is_parameter:
                message = Message(
                    "`{name}` is already declared as a parameter; give this one another name", name=name
                )
            first = first_declared(name, name_span(nodes[earlier.node]))
            self._item.report_name(REDEFINITION, nodes[symbol.node], message, first)

    def _type(
        self, node: tree.Declarator | tree.Parameter, base: Scalar, dimensions: list[Expression]
    ) -> Type:
        if not dimensions:
            return CHAR_TYPE if base is Scalar.CHAR else plain_type(base)
        type_ = Type(base, tuple([self._dimension(each) for each in dimensions]))
        if len(dimensions) + (type(node) is tree.Parameter) > DIMENSIONS:
            message = Message(
                "`{name}` has more than the limit of {limit} dimensions", name=node.name, limit=DIMENSIONS
            )
            self._scopes.doubtful.add(node.name)
        elif size_in_bytes(type_) > ARRAY_BYTES:
            message = Message(
                "`{name}` needs more than the 2 GB that a program can address; make it smaller",
                name=node.name,
            )
        else:
            return type_
        self._item.report_name(ARRAY_TOO_LARGE, node, message)
        return Type(base, (UNKNOWN_SIZE,) * min(len(dimensions), DIMENSIONS + 1))

    def _dimension(self, node: Expression) -> int:
        size = self._expressions.constant(node, Message("an array's dimension"))
        if size is None:
            return UNKNOWN_SIZE
        if size.type is Scalar.INT and size.bits >= 0:
            return size.bits
        message = Message("an array's dimension cannot be negative, but this is {value}", value=size.bits)
        if size.type is Scalar.FLOAT:
            message = Message("an array's dimension must be an `int`, but this is a `float`")
        self._item.report(INVALID_DIMENSION, node, message)
        return UNKNOWN_SIZE

    def _reserve(self, node: tree.Declarator, size: int) -> None:
        if self._frame_bytes <= ARRAY_BYTES < self._frame_bytes + size:
            message = Message(
                "with `{name}`, this function's arrays need more than the 2 GB that it can address",
                name=node.name,
            )
            self._item.report_name(ARRAY_TOO_LARGE, node, message)
        self._frame_bytes += size

    def _contents(self, node: tree.Declarator, symbol: VariableSymbol) -> Contents | None:
        """The value of an initialiser that must be constant, or None if it is in error."""
        if node.initialiser is None:
            self._ask_for_initialiser(node)
            return None
        type_, reported = symbol.type, len(self._item.diagnostics)
        if (characters := self._characters(node, type_)) is not None:
            return tuple([(index, code) for index, code in enumerate(characters) if code])
        role = (
            _OF_CONST if symbol.is_const else _OF_GLOBAL if isinstance(symbol, GlobalSymbol) else _OF_STATIC
        )
        self._expressions.defining = symbol
        is_known = UNKNOWN_SIZE not in type_.dimensions
        contents = []
        for index, expression in self._place(node, type_):
            constant = self._expressions.constant(expression, role)
            if constant is None:
                is_known = False
            elif bits := convert(constant, type_.base).bits:
                contents.append((index, bits))
        self._expressions.defining = None
        return tuple(contents) if is_known and reported == len(self._item.diagnostics) else None

    def _characters(self, node: tree.Declarator, type_: Type) -> bytes | None:
        """Those of a string that initialises a `char` array. As in C, its closing zero need not fit."""
        string = node.initialiser
        if (
            type(string) is not tree.StringLiteral
            or type_.base is not Scalar.CHAR
            or len(type_.dimensions) != 1
        ):
            return None
        room = max(type_.dimensions[0] or 0, 0)
        if len(string.value) > room and UNKNOWN_SIZE not in type_.dimensions:
            message = Message(
                "this string is too long for {name}, of type `{type}`; it needs a size of {size} or more",
                name=quote_name(node.name),
                type=type_,
                size=len(string.value),
            )
            self._item.report(TOO_MANY_ELEMENTS, string, message)
        return string.value[:room]

    def _ask_for_initialiser(self, node: tree.Declarator) -> None:
        # Anything but `,` or `;` after the declarator is a syntax error, which may hide the initialiser.
        if _DECLARATOR_END.match(self._item.parsed.text, node.end) or not self._item.has_syntax_errors:
            message = Message(
                "`{name}` is `const`, so it needs its value here; add one, such as `= {example}`",
                name=node.name,
                example="{1, 2}" if node.dimensions else "1",
            )
            self._item.report_name(MISSING_INITIALISER, node, message)

    def _place(self, node: tree.Declarator, type_: Type) -> list[tuple[int, Expression]]:
        """The initialiser's expressions, still to be checked, each with the index that it fills."""
        initialiser = node.initialiser
        if initialiser is None:
            return []
        if not isinstance(initialiser, tree.InitialiserList):
            if not type_.dimensions or isinstance(initialiser, tree.Broken | tree.StringLiteral):
                return [(0, initialiser)]
            message = Message(
                "`{name}` is an array, so its initialiser is a list in braces, such as `{{1, 2}}`",
                name=node.name,
            )
            self._item.report(INITIALISER_NEEDS_BRACES, initialiser, message)
            self._expressions.check_loosely([initialiser])
            return []
        if UNKNOWN_SIZE in type_.dimensions:
            return [(0, leaf) for leaf in leaves([initialiser])]
        layout = lay_out(initialiser, [size or 0 for size in type_.dimensions])
        self._item.layouts[node.id] = layout.placed
        for room, surplus in layout.overfull:
            unplaced = list(leaves(surplus))
            self._expressions.check_loosely(unplaced)
            if not any(
                isinstance(each, tree.Broken) for each in [*unplaced, *(e for _, e in layout.placed[-1:])]
            ):
                message = plural(
                    "too many elements: this list for {name}, of type `{type}`, has room for {count} value",
                    "too many elements: this list for {name}, of type `{type}`, has room for {count} values",
                    room,
                    name=quote_name(node.name),
                    type=type_,
                )
                start, end = surplus[0].start, surplus[-1].end
                self._item.diagnostics.append(Diagnostic(TOO_MANY_ELEMENTS, start, end, message))
        return layout.placed
