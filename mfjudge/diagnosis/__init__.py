"""Explains why a solution fails, from the results of additional calls."""
