"""Read one function from LLVM's text, which is many times faster than walking its objects."""

import re
import struct
from collections.abc import Callable

from sysy_compiler.llvm.ir import (
    VOID,
    Block,
    Data,
    DebugValues,
    Function,
    Instruction,
    Kind,
    OptimisedOut,
    UnsupportedError,
)
from sysy_compiler.llvm.read.debug_info import DebugRecords
from sysy_compiler.llvm.read.folded_phis import distrust_folded_phis
from sysy_compiler.llvm.read.moved import WrittenModule
from sysy_compiler.llvm.read.operands import Operands, name_of, size_of
from sysy_compiler.semantics.arithmetic import format_const
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar

_PRIVATE = re.compile(r"^(@\S+) = (?:private|internal) [\w ]*?(?:constant|global) (.*)$", re.MULTILINE)
_LOCATION = re.compile(r"!dbg !(\d+)")
_RECORD = re.compile(r"#dbg_value\((.*), !(\d+), !DIExpression\((.*)\), !(\d+)\)")
_MOST_MENTIONS = 64
_KINDS = {kind.value: kind for kind in Kind} | dict.fromkeys(("tail", "notail", "musttail"), Kind.CALL)
_KINDS |= dict.fromkeys(("ptrtoint", "ptrtoaddr", "inttoptr"), Kind.BITCAST)


def read_function(text: str, name: str, written: str = "") -> Function:
    """Read the definition of `@name` and the module's private constants.

    `written` is the module before LLVM's passes, which has the positions that they dropped.
    """
    header = re.search(rf'^define [^@\n]*@"?{re.escape(name)}"?(\(.*)\n', text, re.MULTILINE)
    if header is None:
        raise UnsupportedError(f"a module without `{name}`")
    reader = _Reader(DebugRecords(text), WrittenModule(written))
    data = [reader.data(*found) for found in _PRIVATE.findall(text)]
    parameters = reader.parameters(header[1])
    blocks = reader.body(text[header.end() : text.index("\n}", header.end())])
    blocks[0].instructions[:0] = reader.expressions
    site = reader.debug.site("".join(_LOCATION.findall(header[1])))
    function = Function(name, parameters, blocks, data, site, reader.debug_values)
    distrust_folded_phis(function)
    return function


def _spell_constant(type: str, text: str) -> str:
    if type != "float":
        return text
    number = struct.unpack(">d", bytes.fromhex(text[2:].zfill(16)))[0] if "x" in text else float(text)
    return format_const(Const(Scalar.FLOAT, int.from_bytes(struct.pack(">f", number), signed=True)))


class _Reader(Operands):
    def __init__(self, debug: DebugRecords, written: WrittenModule) -> None:
        super().__init__()
        self.debug = debug
        self.written = written
        self.blocks: dict[str, Block] = {}
        self.unnamed = 0
        self.debug_values: DebugValues = []

    def data(self, name: str, definition: str) -> Data:
        self.start(definition)
        return Data(name_of(name), self.pieces(self.shape()))

    def parameters(self, header: str) -> list[Instruction]:
        self.start(header)
        self.tokens.pop()
        found = []
        while self.tokens[-1] != ")":
            type, flags = self.type(), self.attributes()
            self.unnamed += self.tokens[-1][1:].isdigit()
            parameter = self.named(name := self.tokens.pop())
            parameter.type, parameter.flags = type, flags
            parameter.text = name_of(name).partition(".")[0]  # the source's name
            found.append(parameter)
        return found

    def body(self, text: str) -> list[Block]:
        order = [self._block(str(self.unnamed))] if text[0] == " " else []
        lines = iter(text.split("\n"))
        for line in lines:
            if not line:
                continue
            if line[0] != " ":
                order.append(self._block(line.partition(":")[0].strip('"')))
            elif line.lstrip()[0] == "#":
                self._record(line)
            else:
                if line[-1] == "[":
                    cases = [line]
                    while not cases[-1].lstrip().startswith("]"):
                        cases.append(next(lines))
                    line = " ".join(cases)
                order[-1].instructions.append(self._instruction(line))
        return order

    def _block(self, name: str) -> Block:
        if name not in self.blocks:
            self.blocks[name] = Block(name)
        return self.blocks[name]

    def _label(self) -> Block:
        if self.tokens[-1] == "label":
            self.tokens.pop()
        return self._block(name_of(self.tokens.pop()))

    def _record(self, line: str) -> None:
        found = _RECORD.search(line)
        mention = found and self.debug.mention(found[2], found[4])
        if found is None or mention is None:
            return
        type, _, value = found[1].partition(" ")
        if "poison" in found[1] or "undef" in found[1] or not value:
            self.debug_values.append((mention, OptimisedOut.UNKNOWN))
        elif found[3]:
            self.debug_values.append((mention, OptimisedOut.FOLDED))
        elif value[0] != "%":
            self.debug_values.append((mention, _spell_constant(type, value)))
        elif len((holder := self.named(value)).mentions) < _MOST_MENTIONS:
            holder.mentions += (mention,)
        else:
            self.debug_values.append((mention, OptimisedOut.UNKNOWN))

    def _instruction(self, line: str) -> Instruction:
        code, _, metadata = line.partition(", !")
        self.start(code)
        word = self.tokens.pop()
        if word[0] == "%":
            made = self.named(word)
            made.text, word = word, self.tokens.pop()
        else:
            made = Instruction(Kind.ARGUMENT)
        if word not in _KINDS:
            raise UnsupportedError(f"the instruction `{code.strip()}`")
        made.kind = _KINDS[word]
        if word == "tail":
            made.flags = (word,)
        if metadata.startswith("dbg"):
            made.site = self.debug.site(metadata[5:].partition(",")[0])
        elif found := _LOCATION.search(metadata):
            made.site = self.debug.site(found[1])
        elif made.text:
            made.site = self.written.site_of_value(made.text, word)
        _READERS.get(made.kind, _Reader._arithmetic)(self, made)
        if made.kind is Kind.CALL and not made.site and made.text.startswith("fn."):
            made.site = self.written.site_of_call(made.text)
        return made

    def _arithmetic(self, made: Instruction) -> None:
        made.flags = self.flags()
        made.type = self.type()
        while self.tokens:
            made.args.append(self.value(made.type))

    def _comparison(self, made: Instruction) -> None:
        self._arithmetic(made)
        made.type, made.text = 1, made.flags[-1]

    def _conversion(self, made: Instruction) -> None:
        made.flags = self.flags()
        source = self.type()
        made.args = [self.value(source)]
        self.tokens.pop()
        made.type = self.type()
        if made.kind is Kind.BITCAST and 0 < made.type != source > 0:
            made.kind = Kind.TRUNC if made.type < source else Kind.ZEXT

    def _select(self, made: Instruction) -> None:
        self.flags()
        made.args = [self.typed(), self.typed()]
        made.type = self.type()
        made.args.append(self.value(made.type))

    def _alloca(self, made: Instruction) -> None:
        made.type, made.number = 64, size_of(self.shape())

    def _address(self, made: Instruction) -> None:
        made.flags = self.flags()
        self.address(made)

    def _access(self, made: Instruction) -> None:
        self.flags()
        if made.kind is Kind.LOAD:
            made.type = self.type()
        else:
            made.args.append(self.typed())
        made.args.append(self.typed())
        made.number = int(self.tokens[0]) if self.tokens else 4

    def _call(self, made: Instruction) -> None:
        self.flags()
        made.type = self.type()
        while self.tokens[-1][0] != "@":
            self.tokens.pop()
        made.text = name_of(self.tokens.pop())
        self.tokens.pop()
        alignments = []
        while self.tokens[-1] not in (")", "metadata"):
            type = self.type()
            alignments += [int(word[5:]) for word in self.attributes() if word.startswith("align")]
            made.args.append(self.value(type))
        made.number = min(alignments, default=1)

    def _extract(self, made: Instruction) -> None:
        width = self.type()
        made.args = [self.value(width)]
        made.number = int(self.tokens.pop())
        made.type = 1 if made.number else width

    def _phi(self, made: Instruction) -> None:
        self.flags()
        made.type = self.type()
        blocks = []
        while self.tokens:
            self.tokens.pop()
            made.args.append(self.value(made.type))
            blocks.append(self._label())
            self.tokens.pop()
        made.blocks = tuple(blocks)

    def _branch(self, made: Instruction) -> None:
        if self.tokens[-1] == "label":
            made.blocks = (self._label(),)
        else:
            made.args = [self.typed()]
            made.blocks = (self._label(), self._label())

    def _switch(self, made: Instruction) -> None:
        made.args = [self.typed()]
        blocks = [self._label()]
        self.tokens.pop()
        while self.tokens[-1] != "]":
            made.args.append(self.typed())
            blocks.append(self._label())
        made.blocks = tuple(blocks)

    def _return(self, made: Instruction) -> None:
        if self.tokens and (type := self.type()) != VOID:
            made.args = [self.value(type)]


_CONVERSIONS = (Kind.TRUNC, Kind.ZEXT, Kind.SEXT, Kind.FPEXT, Kind.BITCAST)
_FLOAT_CONVERSIONS = (Kind.SITOFP, Kind.UITOFP, Kind.FPTOSI, Kind.FPTOUI)
_READERS: dict[Kind, Callable[[_Reader, Instruction], None]] = {
    **dict.fromkeys(_CONVERSIONS + _FLOAT_CONVERSIONS, _Reader._conversion),
    Kind.ICMP: _Reader._comparison,
    Kind.FCMP: _Reader._comparison,
    Kind.SELECT: _Reader._select,
    Kind.ALLOCA: _Reader._alloca,
    Kind.ADDRESS: _Reader._address,
    Kind.LOAD: _Reader._access,
    Kind.STORE: _Reader._access,
    Kind.CALL: _Reader._call,
    Kind.EXTRACT: _Reader._extract,
    Kind.PHI: _Reader._phi,
    Kind.BRANCH: _Reader._branch,
    Kind.SWITCH: _Reader._switch,
    Kind.RETURN: _Reader._return,
    Kind.UNREACHABLE: _Reader._return,
}
