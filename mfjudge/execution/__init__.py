"""Runs the solution in a worker process: supervisor -> connection -> process."""
