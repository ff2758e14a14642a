"""The command line and the headless modes."""
