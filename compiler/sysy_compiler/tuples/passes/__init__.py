"""The passes over tuples, and the analyses behind them."""
