"""Run an image of memory on an emulated processor."""
