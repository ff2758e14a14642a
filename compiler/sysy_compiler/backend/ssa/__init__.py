"""Passes over Uops while they are in SSA form."""
