"""Written by grammar/generate. Do not edit."""
