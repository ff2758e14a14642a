"""The machine's side of the debugger. It knows only assembly. `debuggee` is the way in."""
