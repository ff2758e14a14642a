"""The requests for the program's text and its instructions."""

from bisect import bisect_right

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.debugger.handlers.context import Context
from sysy_lsp.debugger.sources import LAUNCHED_TEXT
from sysy_lsp.debugger.wire import Arguments, Json, RequestError

_MOST_INSTRUCTIONS = 100_000
_FILLER_BYTES = 4


def source(context: Context, arguments: Arguments) -> Json:
    if arguments.required("sourceReference", int) != LAUNCHED_TEXT:
        raise RequestError(Message("there is no such source"))
    return {"content": context.run.program.text}


def disassemble(context: Context, arguments: Arguments) -> Json:
    """DAP wants exactly as many as were asked for, so there are fillers beyond the program's code."""
    run = context.run
    count = arguments.required("instructionCount", int)
    if count > _MOST_INSTRUCTIONS:
        raise RequestError(Message("at most {most:,} instructions can be shown", most=_MOST_INSTRUCTIONS))
    addresses, written = list(run.code.instructions), run.program.assembly.split("\n")
    start = bisect_right(addresses, arguments.address("memoryReference")) - 1
    start += arguments.optional("instructionOffset", int) or 0
    location, shown = run.source.as_json(), []
    for index in range(start, start + count):
        nearest = min(max(index, 0), len(addresses) - 1)
        address = addresses[nearest] + _FILLER_BYTES * (index - nearest)
        if index != nearest:
            shown.append({"address": hex(max(address, 0)), "instruction": "", "presentationHint": "invalid"})
            continue
        instruction = run.code.instructions[address]
        # A line that made several instructions, such as a `call`, is shown beside each of them.
        text = " ".join(written[instruction.line].split())
        if instruction.line in map(run.code.image.line_at, (address - 1, address + instruction.size)):
            text = f"{instruction.spell(run.code.image.target)}  # {text}"
        entry: Json = {"address": hex(address), "instruction": text}
        entry["instructionBytes"] = instruction.word.to_bytes(instruction.size, "little").hex(" ")
        if place := run.code.places.get(address):
            entry |= {"location": location, "line": place[0].line + context.first_line}
        if function := run.code.functions.get(address):
            entry["symbol"] = function
        shown.append(entry)
    return {"instructions": shown}
