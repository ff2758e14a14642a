"""Check a call of the runtime library."""

from sysy_compiler.checked.order import Value
from sysy_compiler.checked.sites import Kind
from sysy_compiler.checked.writer import Writer
from sysy_compiler.lint.formats import find_mismatch
from sysy_compiler.semantics.values import element_count
from sysy_compiler.syntax.tree import Call

TIMER_MARK = "// timer at site "


def call_runtime(out: Writer, node: Call, arguments: list[Value]) -> str:
    """Write the checks, and give the text of the call."""
    texts = [argument.text for argument in arguments]
    match node.name:
        case "getarray" | "getfarray" | "putarray" | "putfarray":
            return _transfer(out, node, arguments)
        case "getint" | "getfloat" | "getch":
            out.shared.routines.add("at_end")
            out.stop_if("at_end()" if node.name == "getch" else "no_number_left()", _past_the_end(out, node))
        case "putf":
            if (mismatch := find_mismatch(out.item, node)) and mismatch.is_undefined:
                message = str(mismatch.message).replace("{", "{{").replace("}", "}}")
                out.stop_if("1", out.site(mismatch.node, Kind.FORMAT_MISMATCH, message))
            texts.insert(0, out.item.parsed.text[node.arguments[0].start : node.arguments[0].end])
        case "starttime" | "stoptime":
            out.lines.append(f"{TIMER_MARK}{out.site(node)}")
    return f"{node.name}({', '.join(texts)})"


def _past_the_end(out: Writer, node: Call, detail: str = "") -> int:
    return out.site(node, Kind.END_OF_INPUT, f"{out.quote(node)} reads past the end of the input{detail}")


def _transfer(out: Writer, node: Call, arguments: list[Value]) -> str:
    *count, passed = arguments
    array, type_ = passed.array, out.item.types[node.arguments[-1].id]
    assert array is not None
    name = out.quote(node.arguments[-1])
    verb = "write" if count else "read"
    message = f"`{node.name}` {verb}s {{0}} elements, but {name} has {{1}}"
    site = out.site(node, Kind.OUT_OF_RANGE, message)
    if count:
        message = f"`{node.name}` prints {name[:-1]}{{0}}` before it is given a value"
        out.site(node, Kind.UNDEFINED_READ, message, type_.dimensions)
    else:
        out.shared.routines.add("at_end")
        _past_the_end(out, node, ", after {0} of its {1} elements")
        _past_the_end(out, node)
        out.site(node, Kind.CONST_ARRAY_WRITTEN, f"`{node.name}` fills {name}, which is in a `const` array")
    routine = f"{verb}_{type_.base.value}s"
    out.shared.routines.add(routine)
    room = f"{array.extent} * {element_count(type_.dimensions[1:])}"
    texts = [*(each.text for each in count), array.storage, passed.text, room, array.shadow, array.stamp]
    return f"{routine}({site}, depth, {', '.join(texts)})"
