"""Source text, diagnostic codes, messages and their rendering."""
