"""Turn assembly into an image of memory."""
