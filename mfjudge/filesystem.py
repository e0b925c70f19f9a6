"""Creates files safely while other commands may be writing to the same directory."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def create_file(path: str, content: bytes) -> bool:
    """Create a file atomically. Return False, and write nothing, if `path` exists."""
    directory, file_name = os.path.split(path)
    temporary_path = os.path.join(directory, f".{file_name}.mfjudge-tmp")
    with lock_directory(directory or os.curdir):
        if os.path.lexists(path):
            return False
        try:
            with open(temporary_path, "wb") as file:
                file.write(content)
            os.rename(temporary_path, path)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(temporary_path)
    return True


@contextmanager
def lock_directory(directory: str) -> Iterator[None]:
    """Hold an exclusive lock on `directory`, which even SIGKILL releases."""
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
