"""Formats the solution's objects, which may be cyclic, huge or faulty, on one line."""

import reprlib
from collections import deque
from contextlib import suppress
from itertools import islice
from typing import Any
lazy from numbers import Number

TRUSTED_MODULES = "builtins", "collections", "decimal", "fractions", "numpy"
LITERAL_TEMPLATES: dict[type, str] = {list: "[%s]", tuple: "(%s)", dict: "{%s}"}
MAX_NUMBER_LENGTH = 60


def safe_repr(value: Any, max_items: int, max_depth: int = 3) -> str:
    """Return a repr with at most `max_items` items per container.

    Only methods of library types are called, because the solution's own methods could
    loop, print or exit.
    """
    value_type = type(value)
    base_type: Any = next(
        base for base in value_type.__mro__ if base.__module__ in TRUSTED_MODULES
    )
    if base_type is str:
        return reprlib.repr(str.__str__(value))
    if issubclass(base_type, Number | range | None):
        with suppress(ValueError):  # An int may have too many digits to format.
            if len(text := str(base_type.__repr__(value))) <= MAX_NUMBER_LENGTH:
                return text
    if base_type.__name__ in ("ndarray", "matrix"):
        array = base_type.view(value, base_type)
        # One more item than is displayed produces the trailing "...".
        leading_slices = (slice(max_items + 1),) * array.ndim
        leading_items = array[leading_slices or ...].tolist()
        return f"array({safe_repr(leading_items, max_items, max_depth)})"
    if not issubclass(base_type, list | tuple | dict | set | frozenset | deque):
        return f"<{value_type.__name__}>"
    # Each entry is a tuple: (key, value) for a dict, and (item,) otherwise.
    is_dict = issubclass(base_type, dict)
    entries = dict.items(value) if is_dict else zip(base_type.__iter__(value))
    texts = [
        ": ".join(safe_repr(part, max_items, max_depth - 1) for part in entry)
        for entry in islice(entries, max_items if max_depth else 0)
    ]
    if base_type.__len__(value) > len(texts):
        texts.append("...")
    trailing_comma = "," if value_type is tuple and len(texts) == 1 else ""
    template = LITERAL_TEMPLATES.get(value_type, f"{value_type.__name__}(%s)")
    return template % (", ".join(texts) + trailing_comma)
