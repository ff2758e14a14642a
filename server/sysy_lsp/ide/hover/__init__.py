"""What a hover says."""
