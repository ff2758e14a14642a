"""The machine's process. It runs one program, and has no stream but the channel to its parent.

The main thread only listens, so it sees the channel close while the program runs. The channel closes when
the parent ends, however it ends.
"""

import gc
import os
import sys

from sysy_compiler.machine.channel import Channel


def main() -> None:
    gc.disable()  # loading makes little garbage
    channel = Channel(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # whatever else prints, even from C, stays out of the channel
    try:
        from sysy_compiler.machine.emulator.run import Run  # Here, so that the parent hears of a failure.

        Run(channel).listen()
    except Exception as error:
        channel.give_up(error)
    os._exit(0)


if __name__ == "__main__":
    main()
