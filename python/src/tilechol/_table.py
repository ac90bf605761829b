"""Reads the columns of an array or a data frame as numbers or labels."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilechol import _arguments
from tilechol._errors import BadInputError
from tilechol._jvm import Floats


def column_names(data: Any) -> list[str] | None:
    """The names of a data frame's columns; None where columns go by position."""
    names = list(getattr(data, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None


class Table:
    def __init__(self, data: Any) -> None:
        self.names = column_names(data)
        if self.names is None:
            data = _arguments.numbers("the points", data)
            data = data[:, np.newaxis] if data.ndim == 1 else data
            if data.ndim != 2:
                raise BadInputError(f"the points must be one to a row, not of shape {data.shape}")
        elif len(set(self.names)) < len(self.names):
            raise BadInputError(f"two columns have one name, among {', '.join(self.names)}")
        self._data = data
        self.width: int = data.shape[1]

    def find(self, column: object) -> int:
        """The position of a column that is given by that, or by its name in any case."""
        if isinstance(column, Integral) and not isinstance(column, bool):
            if -self.width <= int(column) < self.width:
                return int(column) % self.width
        elif self.names is not None:
            if column in self.names:
                return self.names.index(column)
            alike = [i for i, name in enumerate(self.names) if name.lower() == str(column).lower()]
            if len(alike) == 1:
                return alike[0]
        known = ", ".join(self.names) if self.names else f"numbered from 0 to {self.width - 1}"
        raise BadInputError(f"there is no column {column!r}. The columns are {known}")

    def has_labels(self, position: int) -> bool:
        """Whether a column holds text or categories."""
        column = self._column(position)
        if str(column.dtype) == "category":
            return True
        cells = np.asarray(column)
        return cells.dtype.kind in "OU" and any(isinstance(cell, str) for cell in cells)

    def has_dates(self, position: int) -> bool:
        return self._dates(position) is not None

    def numbers(self, position: int) -> Floats:
        """Dates count in days from 1970."""
        dates = self._dates(position)
        if dates is None:
            values = _arguments.numbers(self.describe(position), self._column(position))
        else:
            values = (dates - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
        self._require_complete(position, np.isfinite(values))
        return values

    def labels(self, position: int) -> list[str]:
        column = self._column(position)
        cells = list(np.asarray(column))
        missing = column.isna() if hasattr(column, "isna") else [x is None or x != x for x in cells]
        self._require_complete(position, ~np.asarray(missing, dtype=bool))
        # 3 and 3.0 are one label: a column of integers turns into floats all too easily.
        is_whole = [isinstance(cell, Real) and cell % 1 == 0 for cell in cells]
        return [str(int(x) if whole else x) for x, whole in zip(cells, is_whole, strict=True)]

    def describe(self, position: int) -> str:
        return f"column {self.names[position] if self.names else position!r}"

    def _column(self, position: int) -> Any:
        return self._data[self.names[position]] if self.names else self._data[:, position]

    def _dates(self, position: int) -> NDArray[np.datetime64] | None:
        column = self._column(position)
        # A column with a time zone is of this kind, though NumPy alone would make objects of it.
        if getattr(column.dtype, "kind", None) == "M" or np.asarray(column).dtype.kind == "M":
            return np.asarray(column, dtype="datetime64[us]")
        return None

    def _require_complete(self, position: int, present: NDArray[np.bool_]) -> None:
        if not present.all():
            raise BadInputError(
                f"{self.describe(position)} is missing, NaN or infinite in "
                f"{np.count_nonzero(~present)} of {present.size} rows, first at position "
                f"{present.argmin()}. Drop or fill those rows"
            )
