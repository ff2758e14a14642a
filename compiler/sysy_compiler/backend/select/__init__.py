"""Instruction selection: from an LLVM function to Uops on VRegs."""
