"""Decides which columns are coordinates, times, covariates and noise, and makes sites of them."""

from dataclasses import dataclass

from tilechol import _arguments, _jvm
from tilechol._arguments import Column, Columns
from tilechol._errors import BadInputError
from tilechol._jvm import Floats, Java
from tilechol._table import Table

_LONGITUDES = ("lon", "longitude", "long", "lng")
_LATITUDES = ("lat", "latitude")


@dataclass(frozen=True)
class ColumnOptions:
    coords: Columns | None
    lonlat: Columns | bool
    time: Column | None
    covariates: Columns | None
    noise: Column | None


@dataclass(frozen=True, eq=False)
class Rows:
    """Columns, by their position among the observations'."""

    numbers: dict[int, Floats]
    labels: dict[int, list[str]]


@dataclass(frozen=True)
class Layout:
    """The roles of the observations' columns, by position. Sites are read in the same way."""

    names: list[str]
    by_name: bool
    axes: list[int]
    lonlat: bool
    time: list[int]
    formula_numbers: list[int]
    formula_labels: list[int]
    covariates: list[int]
    categorical: list[int]
    dated: list[int]
    noise: list[int]

    def read(self, table: Table) -> Rows:
        """A copy of the columns that have a role. A frame of sites may lack the noise."""
        numeric = self.axes + self.time + self.formula_numbers
        numeric += [i for i in self.covariates if i not in self.categorical]
        is_frame = self.by_name and table.names is not None
        numeric += [i for i in self.noise if not is_frame or _holds(table, self.names[i])]
        labelled = self.formula_labels + self.categorical
        return Rows(
            numbers={i: self._numbers(table, i) for i in numeric},
            labels={i: table.labels(self._find(table, i)) for i in labelled},
        )

    def sites(self, rows: Rows) -> Java:
        """The rows as the library's sites."""
        sites = _jvm.api("Sites").of(self._points(rows))
        for i in self.covariates:
            if i in self.categorical:
                sites = sites.withCategories(self.names[i], _jvm.strings(rows.labels[i]))
            else:
                sites = sites.withCovariate(self.names[i], _jvm.doubles(rows.numbers[i]))
        for i in rows.numbers.keys() & self.noise:
            sites = sites.withNoise(_jvm.doubles(rows.numbers[i]))
        return sites

    def _points(self, rows: Rows) -> Java:
        axes = [_jvm.doubles(rows.numbers[i]) for i in self.axes]
        factory = _jvm.inputs("Points")
        points = factory.lonLat(*axes) if self.lonlat else factory.euclidean(*axes)
        for i in self.time:
            points = points.withTime(_jvm.doubles(rows.numbers[i]))
        points = points.named(_jvm.strings(self.names[i] for i in self.axes + self.time))
        for i in self.formula_numbers:
            points = points.withColumn(self.names[i], _jvm.doubles(rows.numbers[i]))
        for i in self.formula_labels:
            points = points.withLabels(self.names[i], _jvm.strings(rows.labels[i]))
        return points

    def _numbers(self, table: Table, i: int) -> Floats:
        position = self._find(table, i)
        if table.has_dates(position) != (i in self.dated):
            raise BadInputError(
                f"{table.describe(position)} must hold dates in both the observations and the "
                "sites, or in neither"
            )
        return table.numbers(position)

    def _find(self, table: Table, i: int) -> int:
        if self.by_name and table.names is not None:
            return table.find(self.names[i])
        if table.width != len(self.names):
            raise BadInputError(
                f"X has {table.width} features, but GaussianProcess is expecting "
                f"{len(self.names)} features as input"
            )
        return i


def choose_layout(table: Table, options: ColumnOptions, covariance: Java) -> Layout:
    """The roles that the arguments and the covariance's formula give to the table's columns."""
    time = _find_one(table, options.time)
    noise = _find_one(table, options.noise)
    covariates = _find_all(table, options.covariates)
    axes, lonlat = _given_axes(table, options)
    free = [i for i in range(table.width) if i not in time + noise + covariates]
    names = list(table.names or _array_names(table.width, axes or free, lonlat, time))

    def named(formula_names: Java) -> list[int]:
        positions = []
        for name in map(str, formula_names):
            if table.names is None and name not in names:
                raise BadInputError(
                    f"the formula has a column {name!r}, but this array's are {', '.join(names)}"
                )
            positions.append(table.find(name) if table.names else names.index(name))
            names[positions[-1]] = name  # The library knows it as the formula spells it.
        return positions

    formula = _jvm.inputs("FormulaColumns").of(covariance)
    formula_axes, formula_numbers = named(formula.axes()), named(formula.numbers())
    formula_labels = named(formula.labels())
    if formula_axes:
        if axes or time or (lonlat and not formula.lonLat()):
            raise BadInputError(
                "coords, lonlat and time have no effect with a formula that names its columns"
            )
        axes, lonlat = formula_axes, bool(formula.lonLat())
    elif not axes:
        free = [i for i in free if i not in formula_numbers + formula_labels]
        axes, lonlat = _usual_axes(table, free, lonlat)
    _check_axes(names, axes, lonlat)
    return Layout(
        names=names,
        by_name=table.names is not None,
        axes=axes,
        lonlat=lonlat,
        time=time,
        formula_numbers=[i for i in formula_numbers if i not in axes + time],
        formula_labels=formula_labels,
        covariates=covariates,
        categorical=[i for i in covariates if table.has_labels(i)],
        dated=[i for i in axes + time + formula_numbers + covariates if table.has_dates(i)],
        noise=noise,
    )


def _holds(table: Table, name: str) -> bool:
    return name.lower() in (own.lower() for own in table.names or [])


def _find_one(table: Table, column: Column | None) -> list[int]:
    return [] if column is None else [table.find(column)]


def _find_all(table: Table, columns: Columns | None) -> list[int]:
    return [table.find(column) for column in _arguments.listed(columns)]


def _given_axes(table: Table, options: ColumnOptions) -> tuple[list[int], bool]:
    if isinstance(options.lonlat, bool):
        return _find_all(table, options.coords), options.lonlat
    if options.coords is not None:
        raise BadInputError("name the coordinates with coords or with lonlat, not both")
    return _find_all(table, options.lonlat), options.lonlat is not None


def _array_names(width: int, axes: list[int], lonlat: bool, time: list[int]) -> list[str]:
    """The library's own names for the coordinates and the time."""
    usual = ["lon", "lat"] if lonlat else ["x", "y", "z"]
    if len(axes) > len(usual):
        usual = [f"x{k + 1}" for k in range(len(axes))]
    special = dict(zip(axes, usual, strict=False)) | dict.fromkeys(time, "time")
    return [special.get(i, f"column_{i}") for i in range(width)]


def _usual_axes(table: Table, free: list[int], lonlat: bool) -> tuple[list[int], bool]:
    """All columns that have no other role, unless their names cast doubt on that."""
    if table.names is None:
        return free, lonlat
    lower = {table.names[i].lower(): i for i in free}
    globe = [lower[name] for name in _LONGITUDES + _LATITUDES if name in lower]
    plane = [lower[name] for name in ("x", "y") if name in lower]
    if len(free) > 2 and (len(globe) >= 2 or len(plane) == 2):
        raise BadInputError(
            f"which of {', '.join(table.names[i] for i in free)} are the coordinates? Name them "
            "with coords=[...] or lonlat=[...], and columns for the trend with covariates=[...]"
        )
    return (globe, True) if len(globe) == 2 else (free, lonlat)


def _check_axes(names: list[str], axes: list[int], lonlat: bool) -> None:
    if not axes:
        raise BadInputError("no column is left for the coordinates: name them with coords=[...]")
    if len(set(axes)) < len(axes):
        raise BadInputError("a column is given twice as a coordinate")
    if lonlat and len(axes) != 2:
        raise BadInputError(
            f"lonlat takes two columns, a longitude and a latitude, not {len(axes)}"
        )
    if lonlat and (names[axes[0]].lower() in _LATITUDES or names[axes[1]].lower() in _LONGITUDES):
        raise BadInputError(f"lonlat takes the longitude first, not {names[axes[0]]!r}")
