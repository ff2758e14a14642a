"""From allocated Uops to text: the stack map, the assembly optimiser and the printer."""
