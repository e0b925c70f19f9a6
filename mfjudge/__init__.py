"""A local judge for "Matrix Factorization SGD Step". Start reading at runner.py."""

import sys

__version__ = "7.0.0"

# This file must run on every Python and platform, to reject the unsupported ones.
if sys.platform == "win32":
    sys.stderr.write("error: native Windows is not supported. Use WSL: wsl --install\n")
    sys.exit(2)
if sys.version_info < (3, 15):
    sys.stderr.write(
        "error: mfjudge requires Python 3.15 or later, but this is Python "
        + sys.version.split()[0]
        + ".\nInstall Python 3.15 and use it, as in: make judge PYTHON=python3.15\n"
    )
    sys.exit(2)
