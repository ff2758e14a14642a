"""The processes that compile functions, and the distributor that feeds them."""
