"""Prints the result of a run, as text for a terminal or as JSON."""
