"""The arguments that say what a fit estimates, and the fit itself."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilechol import _arguments, _jvm
from tilechol._covariance import CovarianceOptions
from tilechol._errors import BadInputError
from tilechol._jvm import Java
from tilechol._solver import Solver

_USUAL = ("variance", "range", "smoothness", "nugget")
_EXTRA = {"anisotropy": "ANISOTROPY_RATIO", "time_scale": "TIME_SCALE"}


@dataclass(frozen=True)
class SearchOptions:
    fix: str | Iterable[str]
    estimate: str | Iterable[str]
    reml: bool

    @property
    def fixes_all(self) -> bool:
        return "all" in self._fixed

    def require_values(self, given: CovarianceOptions, has_time: bool) -> None:
        """Refuses to keep a parameter at a value that nobody gave."""
        if self.fixes_all:
            given.require(["variance", "range", "time_scale"], has_time, 'fix="all"')
        given.require(self._fixed, has_time, "fix")
        if "time_scale" not in self._extra:
            given.require(["time_scale"], has_time, 'without estimate="time_scale", time')

    def run(self, solver: Solver, observations: Java, start: Java) -> Java:
        """The library's process, given the observations."""
        if not self.fixes_all:
            options = self._to_java(start).onStep(solver.listener.on_step)
            return solver.run("fitting", lambda: observations.fit(solver.java, options))
        if self._extra:
            raise BadInputError('estimate has no effect with fix="all"')
        return solver.run("factoring", lambda: observations.condition(solver.java, start))

    @property
    def _fixed(self) -> list[str]:
        return [str(name) for name in _arguments.listed(self.fix)]

    @property
    def _extra(self) -> list[str]:
        return [str(name).replace("-", "_") for name in _arguments.listed(self.estimate)]

    def _to_java(self, start: Java) -> Java:
        kinds = _jvm.api("Parameter")
        options = _jvm.api("FitOptions").from_(start)
        for name in self._extra:
            if name not in _EXTRA:
                raise BadInputError(f"estimate takes {' and '.join(_EXTRA)}, not {name!r}")
            kind = kinds.valueOf(_EXTRA[name])
            options = options.estimate(kind)
            if not options.estimates(kind):
                raise BadInputError(f"estimate={name!r} has no effect on this formula")
        for name in self._fixed:
            # By its kind, the smoothness may be fixed even where the kernel has none.
            options = options.fix(kinds.valueOf(name.upper()) if name in _USUAL else name)
        return options.reml() if self.reml else options
