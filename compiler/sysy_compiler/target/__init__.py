"""RV64GC: the instruction table and the LP64D ABI."""
