"""The passes over loop nests. Each asks the analyses what is legal, and the cost model what pays."""
