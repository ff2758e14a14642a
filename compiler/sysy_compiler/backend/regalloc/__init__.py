"""Register allocation."""
