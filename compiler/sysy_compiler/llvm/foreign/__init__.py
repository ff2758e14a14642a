"""LLVM IR that another compiler wrote: check it, and let LLVM make assembly for our machine."""
