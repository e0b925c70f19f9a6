"""The installed `mfjudge` command, which is equivalent to `python runner.py`."""

import sys

from mfjudge.paths import PROJECT_ROOT
lazy import runner


def main() -> int:
    """Run the `mfjudge` command in `sys.argv`, and return its exit status."""
    sys.path.insert(0, PROJECT_ROOT)  # The lazy import finds runner.py there.
    return runner.main()


if __name__ == "__main__":
    sys.exit(main())
