"""Parses pasted text: tokens -> rows -> segments -> cases, errors and ambiguities.

The patterns and thresholds here are released behavior, documented in docs/cases.md.
Changing one changes how users' stored files are read.
"""
