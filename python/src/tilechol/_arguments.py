"""Checks the types of arguments. The library checks their values."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from tilechol._errors import BadInputError
from tilechol._jvm import Floats

Column: TypeAlias = str | int
Columns: TypeAlias = Column | Iterable[Column]


def number(name: str, value: object) -> float:
    if not isinstance(value, Real):
        raise BadInputError(f"{name} must be a number, not {value!r}")
    return float(value)


def integer(name: str, value: object, bits: int = 32) -> int:
    if not isinstance(value, Integral) or int(value).bit_length() >= bits:
        raise BadInputError(f"{name} must be a whole number below 2**{bits - 1}, not {value!r}")
    return int(value)


def listed(value: object) -> list[Any]:
    """None, one item or several, as a list. Text is parted at commas, as the command does."""
    if isinstance(value, str):
        return [word.strip() for word in value.split(",")]
    if isinstance(value, Iterable):
        return list(value)
    return [] if value is None else [value]


def numbers(name: str, values: object) -> Floats:
    """A new array of real numbers, with NaN where they are masked."""
    try:
        array: Any = np.asanyarray(values)
        if array.dtype.kind not in "cmM":
            return np.asarray(np.ma.filled(array.astype(np.float64), np.nan))
    except (TypeError, ValueError) as failure:
        raise BadInputError(f"{name} must hold numbers: {failure}") from None
    raise BadInputError(f"{name} must hold real numbers, not {array.dtype}")


def vector(name: str, values: object) -> Floats:
    array = numbers(name, values)
    if array.ndim != 1:
        raise BadInputError(f"{name} must have one number for each row, not shape {array.shape}")
    return array
