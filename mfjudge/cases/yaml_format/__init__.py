"""Parses YAML text into raw cases."""
