"""Analyses of any directed graph. A graph is a list: for each node 0, 1, 2…, its successors."""
