"""Take out of memory the globals that need none. `storage.py` says which they are.

int i, log[9];                  int f() {
int f() {                           int i;
    i = 0; log[i] = 1;     →        i = 0;
    return i;                       return i;
}                               }
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.syntax.positions import Position
from sysy_compiler.tuples.ir import Function, Op, Operand, Storage, Var
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer


def remove_unread(bodies: list[Function], knowledge: Knowledge, remarks: list[Remark]) -> list[Function]:
    """Remove the stores to the global arrays that nothing reads."""
    names: dict[Operand, str] = {
        variable: variable.name
        for body in bodies
        for variable in body.variables
        if variable.storage is Storage.GLOBAL
    }
    names |= {bodies[-1].parameters[index]: name for index, name, _ in knowledge.fixed_parameters}
    unread = {array: name for array, name in names.items() if name in knowledge.unread_globals}

    def without_stores(body: Function) -> Function:
        dead = dict.fromkeys(quad for quad in body.quads if quad.op is Op.WARRAY and quad.args[1] in unread)
        for quad in dead:
            message = Message("the store to '{name}' is removed: nothing reads it", name=unread[quad.args[1]])
            remarks.append(Remark("unread", Position(body.key, quad.node), message))
        return replace(body, quads=[quad for quad in body.quads if quad not in dead])

    return [without_stores(body) for body in bodies] if unread else bodies


def localise_globals(function: Function, knowledge: Knowledge) -> Function:
    """Give the function a local in place of each global scalar whose values it shares with no other."""
    first_values = dict(knowledge.private_globals)
    private = [v for v in function.variables if v.storage is Storage.GLOBAL and v.name in first_values]
    if not private:
        return function
    writer = Writer(function)
    writer.quads.append(function.quads[0])
    own: dict[Operand | None, Var] = {v: writer.adopt(replace(v, storage=Storage.LOCAL)) for v in private}
    for local in own.values():
        writer.emit(Op.ASSIGN, local, first_values[local.name], scalar=local.type.base)
    for quad in function.quads[1:]:
        copy = quad.reading(tuple([own.get(arg, arg) for arg in quad.args]))
        copy.dest = own.get(quad.dest, quad.dest)
        writer.quads.append(copy)
    return writer.finish()
