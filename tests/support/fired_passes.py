"""Find which optional passes fire, far more cheaply than by printing the code after each."""

from dataclasses import replace

from sysy_compiler.driver import runner as pipeline
from sysy_compiler.tuples.views.text import show_blocks

UNWATCHED = ("coalesce",)
"""Part of the allocator, with no before and after of its own."""


def _outline(function):
    return [
        [(uop.op, uop.dest, uop.immediate, *uop.sources) for uop in block.uops] for block in function.blocks
    ]


def watch_passes():
    """From now on in this process, gather the names of remarks, and of passes that change the code."""
    fired = set()

    def watched(row, describe):
        def run(code, *rest):
            if row.name in fired:
                return row.run(code, *rest)
            before = describe(code)
            result = row.run(code, *rest)
            if describe(code if result is None else result) != before:
                fired.add(row.name)
            return result

        return replace(row, run=run) if row.optional else row

    for table, describe in (
        ("LOOP_PASSES", id),
        ("GRAPH_PASSES", lambda graph: show_blocks(graph).lines),
        ("UOP_PASSES", _outline),
    ):
        setattr(pipeline, table, tuple(watched(row, describe) for row in getattr(pipeline, table)))
    take_census = pipeline.take_census

    def census(*arguments):
        report = take_census(*arguments)
        fired.update(remark.name for remark in report.remarks)
        return report

    pipeline.take_census = census
    return fired
