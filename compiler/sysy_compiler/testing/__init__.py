"""Tools that test a compiler."""
