"""The passes over Uops, before and after register allocation."""
