"""Reads and writes case files: file -> RawCase -> Case or InvalidCase."""
