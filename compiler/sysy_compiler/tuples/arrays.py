"""Which array a tuple writes, and which arrays may be the same memory."""

from sysy_compiler.tuples.ir import Op, Quad, Storage, Var


def written_array(quad: Quad) -> Var | None:
    """The array that a WARRAY, a CLEAR or an INPUT stores into."""
    if quad.op is Op.WARRAY:
        array = quad.args[1]
    elif quad.args and (quad.op is Op.CLEAR or quad.op is Op.INPUT):
        array = quad.args[0]
    else:
        return None
    return array if isinstance(array, Var) else None


def may_alias(first: Var, second: Var) -> bool:
    """An array parameter may be any other, and any global array."""
    storages = (first.storage, second.storage)
    return first is second or (Storage.PARAMETER in storages and Storage.LOCAL not in storages)
