"""Finds the features in a solution that the hosted judge's Python may not have."""

from typing import NamedTuple
from warnings import catch_warnings

lazy import vermin

BASELINE_VERSION = "3.10"


class RecentFeature(NamedTuple):
    description: str
    line: str  # This is empty if vermin cannot locate the feature.
    min_version: str


def find_recent_features(source: str) -> list[RecentFeature]:
    """Return the features in `source` that need a Python newer than the baseline."""
    config = vermin.Config()
    config.set_format(vermin.formats.ParsableFormat())
    config.add_target(f"{BASELINE_VERSION}-")
    config.set_only_show_violations(True)
    with catch_warnings(record=True):  # Loading has reported any SyntaxWarning.
        report = vermin.visit(source, config, path="solution").output_text()
    features = []
    for row in report.splitlines():
        _path, line, _column, _python_2, python_3, description = row.split(":", 5)
        # "!3" marks a name that only Python 2 defines, which is a variable here.
        if python_3.startswith("3."):
            features.append(
                RecentFeature(description.removesuffix(" member"), line, python_3)
            )
    return features
