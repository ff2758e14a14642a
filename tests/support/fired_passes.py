"""Find which optional passes fire, far more cheaply than by printing the code after each."""

from sysy_compiler.driver import forms, runner
from sysy_compiler.driver.table import PASSES
from sysy_compiler.tuples.views.text import show_blocks


def _outline(function):
    return [
        [(uop.op, uop.dest, uop.immediate, *uop.sources) for uop in block.uops] for block in function.blocks
    ]


_DESCRIBE = {
    forms.TUPLES: lambda bodies: [len(body.quads) for body in bodies],
    forms.BLOCKS: lambda graphs: show_blocks(graphs[-1]).lines,
    forms.UOPS: _outline,
    forms.LIVE_RANGES: lambda ranges: len(set(ranges.webs.values())),
    forms.INSTRUCTIONS: _outline,
}
"""A pass over any other form tells of its work by a remark."""


def watch_passes():
    """From now on in this process, gather the names of remarks, and of passes that change the code."""
    fired = set()

    def watch(row, describe):
        run = row.run

        def watched(code, context):
            if row.name in fired:
                return run(code, context)
            before = describe(code)
            result = run(code, context)
            if describe(result) != before:
                fired.add(row.name)
            return result

        object.__setattr__(row, "run", watched)

    for row in PASSES:
        if row.optional and row.takes in _DESCRIBE:
            watch(row, _DESCRIBE[row.takes])
    make_report = runner.make_report

    def listen_and_report(assembly, remarks):
        fired.update(remark.name + " refused" * remark.is_refusal for remark in remarks)
        return make_report(assembly, remarks)

    runner.make_report = listen_and_report
    return fired
