"""One function for each request about a launched program. `table` lists them."""
