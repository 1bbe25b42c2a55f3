"""Checks what a program passes to the Python interface."""

import operator
from contextlib import suppress
from enum import StrEnum
from typing import Any, TypeVar

from .errors import BadArgument

Word = TypeVar("Word", bound=StrEnum)


def one_of(words: type[Word], word: str) -> Word:
    try:
        return words(word)
    except ValueError:
        what, known = words.__name__.lower(), ", ".join(words)
        raise BadArgument(f"The {what} must be one of {known}, not {word!r}.") from None


def whole_number(value: Any, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise BadArgument(f"{what} must be a whole number, not {value!r}.") from None


def whole_numbers(values: Any, count: int, rule: str) -> tuple[int, ...]:
    with suppress(TypeError):
        if len(numbers := tuple(map(operator.index, values))) == count:
            return numbers
    raise BadArgument(f"{rule}, in whole numbers, not {values!r}.")
