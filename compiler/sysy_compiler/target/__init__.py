"""RISC-V: the instructions that we emit, the encodings of all that we assemble, and the LP64D ABI."""
