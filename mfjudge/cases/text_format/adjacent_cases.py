"""The cases next to unmatched values, which those values may merely repeat."""

from typing import NamedTuple

from mfjudge.cases.raw_case import RawCase
from mfjudge.cases.text_format.tokenizer import ValueToken


class AdjacentCases(NamedTuple):
    previous_case: RawCase | None
    next_case: RawCase | None

    @property
    def existing_cases(self) -> list[RawCase]:
        """The previous case and the next case, omitting any that is None."""
        return [case for case in self if case is not None]

    @property
    def previous_answer_texts(self) -> list[str]:
        """The normalized text of each vector in the previous case's stated answer."""
        return self.previous_case.answer_texts if self.previous_case else []

    def has_named_value(self, value: ValueToken) -> bool:
        """Return whether either case has an equal value for the same argument."""
        fields = {value.name: value.node}
        return any(case.contains_fields(fields) for case in self.existing_cases)
