"""Block placement for `-Og`: put the blocks back in the order of the source."""

from sysy_compiler.backend.ir import Block, Function


def restore_source_order(function: Function) -> None:
    function.blocks.sort(key=_place)


def _place(block: Block) -> tuple[int, bool]:
    """A block that was put on an edge follows the block that the edge leaves."""
    if block.source_index is None:
        return _place(block.predecessors[0])[0], True
    return block.source_index, False
