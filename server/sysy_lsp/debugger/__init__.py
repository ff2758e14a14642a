"""The debug adapter: the Debug Adapter Protocol (DAP) on one side, and the machine on the other."""
