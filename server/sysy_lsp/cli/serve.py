"""`--stdio`, the default mode."""

import gc
import os
from argparse import Namespace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.enumerations import speed_up_enumerations
from sysy_compiler.driver.streams import claim_standard_streams
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.driver.workers.supervisor import Policy
from sysy_lsp.cli.console import complain


def run(arguments: Namespace) -> int:
    if os.isatty(0):
        complain(Message("waiting for an editor on standard input; to compile a file, see sysy-lsp --help"))
    incoming, outgoing = claim_standard_streams()
    # A worker serves many edits, so it pays for its start even in a small program.
    with Distributor(policy=Policy(low_priority=True, tuples_per_worker=100)) as distributor:
        distributor.prepare(0)
        speed_up_enumerations()
        gc.disable()  # imports make no garbage; the server turns it on again
        # Imported only now, so that the worker loads LLVM while this process loads pygls.
        from sysy_lsp.protocol.main import serve

        return serve(incoming, outgoing, distributor, arguments.editor_process)
