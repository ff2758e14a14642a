"""What a stopped program holds: its variables, registers and memory, and expressions over them.

At each stop, make a `state.State`, and an `inspector.Inspector` for each frame that is asked about.
Conditions and log messages are read once, by `parsing`.
"""
