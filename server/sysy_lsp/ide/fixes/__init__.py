"""Quick fixes. Each is a function of a `Site`, and gives None where its rewrite is not certain."""
