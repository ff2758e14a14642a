"""The open documents, and the work that follows an edit."""
