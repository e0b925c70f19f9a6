"""Converts the solution's return value to floats, and lists its presentation errors.

The value may be cyclic, huge or equal to everything, so it is never compared, and never
formatted in full.
"""

from collections.abc import Sequence
lazy from numbers import Complex, Integral, Number, Real

from mfjudge.execution.worker.safe_repr import safe_repr
from mfjudge.models import MAX_REPR_ITEMS, CallResult, Verdict

SAME_LIST_MESSAGE = (
    "U' and V' are the same list object. Note that `a = b = []` creates only one list."
)
EARLY_RETURN_HINT = (
    " If a loop builds the result, append in every iteration and return after the loop."
)


class ShapeError(Exception):
    """The return value is not two vectors of k numbers."""


def build_call_result(
    return_value: object, k: int, time_ms: float, has_mutated_arguments: bool
) -> CallResult:
    """Return a result with the 2 * k returned values, or WA if the shape is wrong."""
    converter = _Converter(k)
    try:
        U_new, V_new = converter.extract_vectors(return_value)
        values = converter.extract_values(U_new, V_new)
    except MemoryError:
        raise
    except ShapeError as error:
        message = str(error)
    except Exception as error:  # The value's own methods may raise anything.
        message = f"The result cannot be converted to floats: {str(error)[:200]}"
    else:
        presentation_errors = converter.presentation_errors
        return CallResult(
            # The report shows this message only if the values are wrong.
            message=SAME_LIST_MESSAGE if U_new is V_new else "",
            time_ms=time_ms,
            values=values,
            presentation_errors=presentation_errors,
            return_value_repr=safe_repr(return_value, MAX_REPR_ITEMS)
            if presentation_errors
            else "",
            has_mutated_arguments=has_mutated_arguments,
        )
    return CallResult(
        failure=Verdict.WA,
        message=message,
        time_ms=time_ms,
        return_value_repr=safe_repr(return_value, MAX_REPR_ITEMS),
        has_mutated_arguments=has_mutated_arguments,
    )


class _Converter:
    """Unpacks one return value, and collects its `presentation_errors`."""

    def __init__(self, k: int) -> None:
        self.presentation_errors: list[str] = []
        self._k = k

    def _build_result_error(self, description: str, hint: str = "") -> ShapeError:
        """Return the error for a return value that is not two vectors."""
        expected = f"[U', V'], two lists of length {self._k}"
        return ShapeError(f"The result {description}; expected {expected}.{hint}")

    def extract_vectors(self, return_value: object) -> Sequence[object]:
        """Return the two items of `return_value`, or raise ShapeError."""
        if return_value is None:
            raise self._build_result_error(
                "is None", " Is a `return` statement missing?"
            )
        k = self._k
        items = self._convert_to_sequence(return_value, "the result")
        # The test for a list keeps a passing call from importing `numbers`.
        if items and type(items[0]) is not list and isinstance(items[0], Number):
            hints = {
                2 * k: " Do not concatenate U' and V'.",
                2: EARLY_RETURN_HINT if k > 2 else "",
            }
            hint = hints.get(len(items), "")
            raise self._build_result_error(
                f"is a flat list of length {len(items)}", hint
            )
        if len(items) == 2:
            return items
        if len(items) == k and all(map(_is_pair, items)):
            raise self._build_result_error("has one pair per index")
        raise self._build_result_error(f"has length {len(items)}")

    def extract_values(self, U_new: object, V_new: object) -> list[float]:
        """Return the elements of both vectors as one list, or raise ShapeError."""
        values: list[object] = []
        for name, vector in ("U'", U_new), ("V'", V_new):
            elements = self._convert_to_sequence(vector, name)
            for element_type in dict.fromkeys(map(type, elements)):
                if not issubclass(element_type, float):
                    self._validate_element_type(element_type, elements, name)
            if len(elements) != self._k:
                if U_new is V_new:
                    raise ShapeError(SAME_LIST_MESSAGE)
                hint = EARLY_RETURN_HINT if len(elements) == 1 and self._k > 2 else ""
                lengths = f"length {len(elements)}; expected {self._k}"
                raise ShapeError(f"{name} has {lengths}.{hint}")
            values += elements
        return list(map(float, values))  # type: ignore[arg-type]

    def _convert_to_sequence(self, value: object, name: str) -> Sequence[object]:
        """Return `value` as a sequence, recording an error unless it is a list."""
        if isinstance(value, list):
            return value
        type_name = type(value).__name__
        if hasattr(value, "tolist"):
            arrays = "NumPy arrays" if type_name == "ndarray" else "arrays"
            message = f"convert {arrays} to lists with .tolist()"
            value = value.tolist()
        else:
            message = f"return {name} as a list, not a {type_name}"
        self.presentation_errors.append(message)
        if isinstance(value, Sequence) and not isinstance(value, str | bytes):
            return value
        subject = name[0].upper() + name[1:]
        if type_name == "builtin_function_or_method":
            raise ShapeError(f"{subject} is a method that was not called; add ().")
        raise ShapeError(f"{subject} has the type {type_name}; expected a list.")

    def _validate_element_type(
        self, element_type: type, elements: Sequence[object], vector_name: str
    ) -> None:
        """Raise ShapeError unless `element_type` is a real number type.

        A type other than an integer or a float is recorded as a presentation error.
        """
        if not _is_real_number_type(element_type):
            index = list(map(type, elements)).index(element_type)
            name = f"{vector_name}[{index}]"
            raise ShapeError(_describe_invalid_element(name, elements[index]))
        if not issubclass(element_type, Integral):
            message = f"convert each {element_type.__name__} to a float with float(x)"
            self.presentation_errors.append(message)


def _describe_invalid_element(name: str, element: object) -> str:
    """Return the error message for an element of U' or V' that is not a number."""
    type_name = type(element).__name__
    text = safe_repr(element, MAX_REPR_ITEMS, max_depth=1)
    if element is None:
        description = "is None"
    elif text == f"<{type_name}>":  # safe_repr shows only the type of such an object.
        description = f"has the type {type_name}"
    else:
        description = f"is the {type_name} {text}"
    message = f"{name} {description}; expected a float."
    if type(element) is tuple and len(element) == 2 and safe_repr(element[1], 1) == "4":
        message += " If you meant round(x, 4), check the parentheses."
    return message


def _is_pair(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2


def _is_real_number_type(value_type: type) -> bool:
    if value_type is bool or not issubclass(value_type, Number):
        return False
    # Decimal is a Number that is neither Real nor Complex.
    return issubclass(value_type, Real) or not issubclass(value_type, Complex)
