"""Selects, reads and analyzes the solution file, without running it."""
