"""Generates random inputs, and shrinks an input on which the solution fails."""
