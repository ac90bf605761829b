"""A process given its observations, which outlives the JVM by keeping what it was made from."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

from tilechol import _jvm
from tilechol._errors import BadInputError
from tilechol._jvm import Floats, Java
from tilechol._layout import Layout, Rows
from tilechol._solver import Solver, SolverOptions


@dataclass(frozen=True, eq=False)
class Observations:
    layout: Layout
    rows: Rows
    values: Floats
    noise: Floats | None
    mean: str | float
    transform: str

    def to_java(self) -> Java:
        sites = self.layout.sites(self.rows)
        if self.noise is not None:
            sites = sites.withNoise(_jvm.doubles(self.noise))
        transform = _jvm.constant(_jvm.api("Transform"), "transform", self.transform)
        observations = _jvm.api("GaussianProcess").of(sites, _jvm.doubles(self.values))
        return observations.withTransform(transform).withMean(self._java_mean())

    def _java_mean(self) -> Java:
        means = _jvm.api("Mean")
        if isinstance(self.mean, Real):
            return means.known(float(self.mean))
        if self.mean == "constant":
            return means.constant()
        if self.mean != "linear":
            raise BadInputError(f'mean must be "constant", "linear" or a number, not {self.mean!r}')
        if self.layout.lonlat:
            return means.linear(_jvm.strings(f"cartesian_{axis}" for axis in "xyz"))
        return means.linear(_jvm.strings(self.layout.names[i] for i in self.layout.axes))


class Posterior:
    """A pickle holds the observations and the covariance. Its first use factors them again."""

    def __init__(
        self, observations: Observations, formula: str, nugget: float, options: SolverOptions
    ) -> None:
        self.observations = observations
        self._formula = formula
        self._nugget = nugget
        self._options = options
        self._opening = threading.Lock()
        self._live: tuple[Solver, Java] | None = None

    def holding(self, solver: Solver, process: Java) -> Self:
        """Takes over a process that has its factor."""
        self._live = solver, process
        return self

    def open(self) -> tuple[Solver, Java]:
        """The solver and the library's process, which it makes if need be."""
        _jvm.require_own_process()
        with self._opening:
            if self._live is None:
                self._live = self._condition()
            return self._live

    def run(self, activity: str, work: Callable[[Java], Java]) -> Java:
        """Gives the library's process to the work."""
        solver, process = self.open()
        return solver.run(activity, lambda: work(process))

    def _condition(self) -> tuple[Solver, Java]:
        solver = Solver(self._options)
        covariance = _jvm.inputs("Covariance").parse(self._formula).withNugget(self._nugget)
        data = self.observations.to_java()
        return solver, solver.run("factoring", lambda: data.condition(solver.java, covariance))

    def __reduce__(self) -> tuple[Any, ...]:
        return Posterior, (self.observations, self._formula, self._nugget, self._options)
