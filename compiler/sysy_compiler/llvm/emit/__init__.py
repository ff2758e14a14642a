"""Write tuples as LLVM IR."""
