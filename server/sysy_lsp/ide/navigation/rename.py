"""Rename a variable, a function or a macro, unless that could change what the program means."""

import re
from functools import partial

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.analyser import Analyser
from sysy_compiler.semantics.declarations import REDEFINITION
from sysy_compiler.semantics.program import Program
from sysy_compiler.semantics.runtime import runtime_of
from sysy_compiler.semantics.symbols import LocalSymbol
from sysy_compiler.syntax.c_types import C_WORDS
from sysy_compiler.syntax.steps import Job, Steps
from sysy_compiler.syntax.tokens import Kind, kind_of, tokenise
from sysy_compiler.syntax.tree import Declaration
from sysy_lsp.ide.hover.quoting import quoted, shorten
from sysy_lsp.ide.navigation.item_cache import ItemCache
from sysy_lsp.ide.navigation.references import Names, Reference, references

_NAME = re.compile(r"[a-zA-Z_]\w*", re.ASCII)


class RenameError(Exception):
    """Its argument is a message that tells the user why."""


def prepare_rename(names: Names, offset: int) -> Steps[Reference]:
    here = yield from names.at(offset)
    if here is None:
        raise RenameError(Message("there is no variable or function here to rename"))
    name, is_function = here.occurrence.name, here.occurrence.is_function
    if here.declared_at is None and is_function and name in runtime_of(names.program.dialect):
        raise RenameError(Message("`{f}` belongs to the runtime library, so it cannot be renamed", f=name))
    if here.declared_at is None:
        raise RenameError(Message("{name} is not declared, so it cannot be renamed", name=quoted(name)))
    if is_function and name == "main" and here.declared_at == names.top_level[name, True]:
        raise RenameError(Message("`main` is where the program starts, so it cannot be renamed"))
    return here


def rename(names: Names, offset: int, new: str) -> Steps[list[Reference]]:
    """Return the places at which to write `new`."""
    here = yield from prepare_rename(names, offset)
    if new == here.occurrence.name:
        return []
    if why := _bad_name(new, names.program.dialect):
        raise RenameError(why)
    yield from _check_all_read(names, here)
    places = yield from references(names, offset)
    if rivals := (yield from names.spelled(new)):
        _check_macros(names.program, places + rivals, new)
        yield from _check_meaning(names.program, places, rivals, new)
    return places


def renamed_text(text: str, places: list[Reference], new: str) -> str:
    starts, ends = [each.start for each in places], [each.end for each in places]
    return new.join(text[start:end] for start, end in zip([0, *ends], [*starts, len(text)], strict=True))


def _bad_name(new: str, dialect: Dialect) -> Message | None:
    if not _NAME.fullmatch(new):
        rule = Message("use ASCII letters, digits and `_`, and do not start with a digit")
        return Message("`{name}` is not a name; {rule}", name=shorten(new), rule=rule)
    if kind_of(new, dialect) != Kind.NAME:
        return Message("`{name}` is a keyword; choose another name", name=new)
    if new in C_WORDS:
        return Message("`{name}` has a meaning in C or C++; choose another name", name=new)
    if new in runtime_of(dialect):
        return Message("`{name}` is a function of the runtime library; choose another name", name=new)
    return Message("`main` is where the program starts; choose another name") if new == "main" else None


def _check_all_read(names: Names, here: Reference) -> Steps[None]:
    """Text that the parser had to skip may hold a use, which would be left with the old name."""
    program, name = names.program, here.occurrence.name
    is_local = isinstance(here.occurrence.symbol, LocalSymbol)
    home = program.item_at(here.start)
    known = {each.start for each in (yield from names.spelled(name))}
    for item in [home] if is_local and home else program.items:
        text = item.checked.parsed.text
        if item.checked.has_syntax_errors and name in text:
            written = yield from Job(partial(_written_at, text, name), len(text)).steps()
            if unknown := [item.start + start for start in written if item.start + start not in known]:
                use = {"name": quoted(name), "n": _line(program, unknown[0])}
                why = Message("a syntax error hides what {name} means on line {n}; correct it first", **use)
                raise RenameError(why)


def _written_at(text: str, name: str) -> list[int]:
    tokens = tokenise(text)
    return [
        start
        for kind, word, start in zip(tokens.kinds, tokens.texts, tokens.starts, strict=True)
        if word == name or (kind == Kind.DIRECTIVE and name in _NAME.findall(word))
    ]


def _check_macros(program: Program, spelled_alike: list[Reference], new: str) -> None:
    """C replaces every later use of a macro's name, whatever its scope."""
    for each in spelled_alike:
        item = program.item_at(each.start)
        root = item.checked.parsed.tree if item else None
        if isinstance(root, Declaration) and root.is_macro:
            raise RenameError(
                Message("a macro cannot share the name {name} with anything else", name=quoted(new))
            )


def _check_meaning(
    program: Program, places: list[Reference], rivals: list[Reference], new: str
) -> Steps[None]:
    """Check the renamed text, so that the rules of scope are the compiler's own."""
    changed = yield from Analyser(program.dialect).update(renamed_text(program.text, places, new))
    before = sorted(places + rivals, key=lambda each: each.start)
    after = yield from Names(changed, ItemCache()).spelled(new)
    name = quoted(new)
    if len(after) != len(before):
        why = Message("with {name}, the file would be read differently; correct its errors first", name=name)
        raise RenameError(why)
    origin = {now.start: was.start for was, now in zip(before, after, strict=True)}
    renamed = {each.start for each in places}
    for clash in changed.diagnostics:
        if clash.rule is REDEFINITION and clash.start in origin and clash.related:
            pair = {origin[clash.start], origin.get(clash.related[0].start, -1)}
            if len(others := pair - renamed) == 1:
                line = _line(program, others.pop())
                why = Message("{name} is already declared in the same scope, on line {n}", name=name, n=line)
                raise RenameError(why)
    for was, now in zip(before, after, strict=True):
        declared_at = None if now.declared_at is None else origin.get(now.declared_at)
        if declared_at != was.declared_at:
            use = Message("{x} on line {line}", x=quoted(was.occurrence.name), line=_line(program, was.start))
            if declared_at is None:
                raise RenameError(Message("{use} would no longer find its declaration", use=use))
            line = _line(program, declared_at)
            raise RenameError(Message("{use} would then mean the {x} of line {n}", use=use, x=name, n=line))


def _line(program: Program, offset: int) -> int:
    return program.lines.line_of(offset) + 1
