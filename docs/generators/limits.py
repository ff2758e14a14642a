"""The tables of limits. Each `{module:NAME}` is replaced by that constant of the source."""

import re
from pkgutil import resolve_name

LANGUAGE = """\
| Of | Limit | Past it |
|---|---|---|
| A file | {diagnostics.limits:FILE_CHARACTERS} characters | \
`file-too-large` in the editor, exit code 2 on the command line |
| Statements within statements | {diagnostics.limits:NESTING} deep | `nesting-too-deep` |
| Parentheses, calls, subscripts, signs and initialiser braces | {diagnostics.limits:NESTING} deep | \
`nesting-too-deep` |
| An array's dimensions | {diagnostics.limits:DIMENSIONS} | `array-too-large` |
| One array, all globals together, or one function's arrays | {diagnostics.limits:ARRAY_BYTES} bytes | \
`array-too-large` |
| Syntax errors in a file | {diagnostics.limits:SYNTAX_ERRORS} | `too-many-errors`, and the rest is not read |
| Diagnostics shown for a file, errors first | {diagnostics.limits:SHOWN_DIAGNOSTICS} | \
The last one counts the rest |"""

COMMAND = """\
| Of | Limit |
|---|---|
| Workers, without `-j` | Up to one for each core, at most {driver.workers.distributor:_MOST_WORKERS} |
| Tests at once, without `-j` | One for each core, at most {cli.suite.command:_MOST_JOBS} |
| A test's run, without `--timeout` | {cli.suite.command:_DEFAULT_SECONDS} seconds |
| What your compiler or runner prints | {cli.suite.processes:MOST_OUTPUT_MIB} MiB |
| A `.in` or `.out` file | {cli.inputs:_MOST_DATA} bytes |
| Warnings that `--compile` shows | {cli.reports:_MOST_WARNINGS} |
| Functions, and lines, in a profile's text | {cli.profile:_MOST_ROWS} |
| Names that a stage lists in one set | {tuples.views.text:_MOST_NAMES} |"""

EDITOR = """\
| Of | Limit |
|---|---|
| A message's nesting | {protocol.wire.transport:_DEEPEST_MESSAGE} deep |
| A control-flow graph, dominator tree or SSA graph | {ide.graphs.pictures:_MOST_BLOCKS} blocks, \
{ide.graphs.pictures:_MOST_TUPLES} tuples |
| An edge that is drawn whole, and does not end at its target's name | \
{tuples.views.cfg_dot:LONGEST_EDGE} blocks |
| A DAG | {ide.graphs.pictures:_MOST_NODES} nodes, {ide.graphs.pictures:_MOST_EDGES} edges |
| A picture of live ranges, interference or a schedule | {ide.graphs.back_end:_MOST_TUPLES} tuples; \
{ide.graphs.back_end:_MOST_ROWS} rows, or {ide.graphs.back_end:_MOST_RANGES} ranges |
| An interference graph of a whole function, and not only of the cursor's block | \
{ide.graphs.back_end:_MOST_RANGES_OF_A_FUNCTION} ranges |
| Names in one list of completions | {ide.completion.candidates:MOST_NAMES}, renewed as you type |
| Completion within one statement | {ide.completion.cursor_context:LONGEST_PHRASE} characters |
| A function whose hovers give registers | {llvm.emit.module:MAX_TUPLES_WITH_VARIABLES} tuples |
| LLVM IR whose passes are listed one by one | {driver.trace:MAX_TRACED} characters |
| Cached items that the file no longer uses | {syntax.items:SPARE_BYTES} bytes, estimated |
| The same for each compiled stage | {driver.incremental.cache:SPARE_BYTES} bytes, estimated |"""

OPTIMISER = """\
| Of | Threshold |
|---|---|
| A tiny body; an import; a recursive import | {summaries.imports:TINY}; {summaries.imports:MAX_BODY}; \
{summaries.imports:MAX_RECURSIVE_BODY} tuples |
| An import's share of the frame | {summaries.imports:MAX_STACK} words; none in a recursive importer |
| Calls between a function and its import | {summaries.imports:MAX_DEPTH} |
| All inlined copies in a unit | {summaries.imports:BUDGET} tuples; twice that with tiny ones |
| A function that imports | {summaries.imports:MAX_IMPORTER} tuples |
| A function that gets LLVM's passes | {llvm.register_pressure:MOST_IN_USE} variables in use on average; \
without imports, {llvm.optimise:MAX_SLOTS_BY_BRANCHES} variables times branches |
| Instructions, loops, branches and addresses for LLVM's full pipeline | {llvm.optimise:LIMITS} |
| Branches and addresses for combining instructions | {llvm.optimise:COMBINED} |
| A module that is unrolled | {llvm.optimise:MAX_UNROLLED_LOOPS} loops |
| An inlined early return | {tuples.passes.early_returns:MAX_GUARD} tuples; \
{summaries.inliner:MAX_GUARDS} calls of {summaries.imports:MAX_GUARDED} callees in a unit |
| An unrolled recursion | {summaries.unrolling:MAX_LEVELS} levels, {summaries.unrolling:MAX_UNROLLED} tuples |
| A memoised tail recursion | {summaries.chains:MAX_INPUTS} inputs, {summaries.shortcuts:ENTRIES} entries, \
in a program of {summaries.chains:MAX_CHAINED_FUNCTIONS} recursive functions |
| A memoised function | {summaries.recursion:MAX_TUPLES} tuples, {summaries.recursion:MAX_KEYS} keys, \
{summaries.memoise:ENTRIES} entries, no local arrays |
| A program that is memoised | {summaries.recursion:MAX_RECURSIVE_FUNCTIONS} recursive functions |
| Array parameters compared in pairs; alias classes | {summaries.context:MAX_PAIRED_ARRAYS}; \
{llvm.emit.aliases:MAX_SCOPES} |
| A constant array that we fold; that LLVM sees | {tuples.lower.builder:MOST_CARRIED} elements set; \
{summaries.unit:MAX_SHOWN_ELEMENTS} elements, or all zeros |
| A table that is filled at compile time | {summaries.tables:MAX_TABLE} elements; in its function, \
{summaries.tables:MAX_STEPS} tuples run and {summaries.tables:MAX_SPANNED} jumped over |
| An array that is padded | Over {summaries.storage:LARGE_ARRAY} elements, in rows of a multiple of \
{summaries.storage:CROWDING_ROW} |
| A function whose loop nests are optimised | {nests.nest:MAX_TUPLES} tuples, {nests.nest:MAX_LOOPS} loops |
| What those passes add to it | About {nests.nest:MAX_GROWTH} tuples |
| The tests that `clip` tries in one loop | The first {nests.passes.clip:MOST_TESTS} |
| A loop for `interchange` and `registers` | {nests.distribution:MOST_ACCESSES} array accesses |
| A tile; the scalars expanded in it | {nests.passes.interchange:TILE} iterations; \
{nests.passes.interchange:MOST_EXPANDED} |
| A region for `if-convert`; a nest that it keeps twice | {nests.branches.regions:MOST_TUPLES}; \
{nests.passes.if_conversion:MOST_VERSIONED} tuples |
| A loop for `signs`; all the iterations that `peel` copies | {nests.passes.signs:MOST_INSTRUCTIONS}; \
{nests.passes.peeling:MOST_INSTRUCTIONS} instructions |
| Remainders that one function takes by subtraction | {tuples.passes.remainders:MOST_REMAINDERS} |
| A loop for `hoist` | {backend.passes.loop_invariants:_MOST_BLOCKS} blocks |
| How far `share` looks back | {backend.passes.value_numbering:_FARTHEST} Uops |
| Uops that are scheduled together | {backend.passes.scheduling:_WINDOW} |"""


def filled(table: str) -> str:
    return re.sub(r"\{(\S+?)\}", lambda name: _constant(name[1]), table)


def _constant(name: str) -> str:
    package = "sysy_lsp" if name.startswith(("cli.", "ide.", "protocol.")) else "sysy_compiler"
    value = resolve_name(f"{package}.{name}")
    numbers = value.values() if isinstance(value, dict) else [value]
    return "; ".join(f"{number:,.0f}" for number in numbers)
