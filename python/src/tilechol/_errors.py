"""The package's exceptions and warnings, and how the library's become them."""

import inspect
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import jpype
import numpy as np


class TilecholError(Exception):
    """Any failure of tilechol."""


class BadInputError(TilecholError, ValueError):
    """An argument or the data cannot be used as given."""


class NotPositiveDefiniteError(TilecholError, np.linalg.LinAlgError):
    """The matrix is singular or indefinite. `rows` holds the positions at which that showed."""

    def __init__(self, message: str, rows: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.rows = tuple(rows)


class LimitError(TilecholError, MemoryError):
    """The work needs more memory than the heap has, or passes a stated limit."""


class TilecholWarning(UserWarning):
    """The result stands, but there is something to know about it."""


_MEMORY_CURE = ' To set the heap, give memory="16g" or the like to a Python process\'s first call.'


def warn(message: str) -> None:
    """Warns at the line of the user's call."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(("tilechol.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, TilecholWarning, stacklevel=level)


@contextmanager
def translating() -> Iterator[None]:
    """Raises Java's exceptions as ours."""
    try:
        yield
    except jpype.JException as thrown:
        raise _translate(thrown) from None


def _translate(thrown: Any) -> TilecholError:
    message = str(thrown.getMessage())
    match str(thrown.getClass().getSimpleName()):
        case "BadInputException" if thrown.parameter().isPresent():
            name = re.sub("[A-Z]", r"_\g<0>", str(thrown.parameter().get())).lower()
            return BadInputError(f"{name} {thrown.problem()}")
        case "BadInputException":
            return BadInputError(message.replace("Sites.allowFar()", "as_is=True"))
        case "NotPositiveDefiniteException":
            return NotPositiveDefiniteError(message, [int(row) for row in thrown.rows()])
        case "LimitException":
            is_memory = thrown.resource().name() == "MEMORY"
            return LimitError(message.rstrip(".") + "." + (_MEMORY_CURE if is_memory else ""))
        case "OutOfMemoryError":
            return LimitError("not enough memory: the heap is full." + _MEMORY_CURE)
        case _:
            return TilecholError(
                "this is a fault in tilechol. Please report it, with these lines.\n"
                + thrown.stacktrace()
            )
