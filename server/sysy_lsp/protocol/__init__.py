"""The Language Server Protocol: handlers, documents, positions and scheduling."""
