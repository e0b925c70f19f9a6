"""The command line: argument parsing, signals, errors and the commands."""
