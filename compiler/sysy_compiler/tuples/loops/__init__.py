"""Passes that remove rounds from counted loops."""
