"""The arguments that describe a covariance, and the library's covariance for them."""

from dataclasses import dataclass
from typing import Any

from tilechol import _arguments, _jvm
from tilechol._errors import BadInputError
from tilechol._jvm import Java

_KERNEL_ARGUMENTS = ("kernel", "variance", "range", "smoothness", "anisotropy", "time_scale")


@dataclass(frozen=True)
class CovarianceOptions:
    """Each is None unless it was given."""

    kernel: str | None
    variance: float | None
    range: float | None
    smoothness: float | None
    nugget: float | None
    anisotropy: tuple[float, float] | None
    time_scale: float | None
    covariance: str | None

    def start(self) -> Java:
        """The covariance from which a fit starts."""
        field = self._kernel() if self.covariance is None else self._formula()
        return field.withNugget(self._number("nugget", 0))

    def require(self, names: list[str], has_time: bool, reason: str) -> None:
        """Refuses to go on without those of the named parameters that have no default."""
        if self.time_scale is not None and not has_time:
            raise BadInputError("time_scale needs a column of times: name it with time=")
        needed = ["variance", "range", "time_scale"] if has_time else ["variance", "range"]
        missing = [name for name in needed if name in names and getattr(self, name) is None]
        if missing and self.covariance is None:
            raise BadInputError(f"{reason} needs a value for {' and '.join(missing)}")

    def _formula(self) -> Java:
        for name in _KERNEL_ARGUMENTS:
            if getattr(self, name) is not None:
                raise BadInputError(
                    f"{name} has no effect with covariance. Write it in the formula"
                )
        if not isinstance(self.covariance, str):
            raise BadInputError(f"covariance must be a formula, not {self.covariance!r}")
        return _jvm.inputs("Covariance").parse(self.covariance)

    def _kernel(self) -> Java:
        name = "matern" if self.kernel is None else self.kernel
        kernel = _jvm.constant(_jvm.inputs("Kernel"), "kernel", name, but="CUSTOM")
        chosen = _jvm.inputs("Covariance").of(
            kernel, self._number("variance", 1), self._number("range", 1)
        )
        if self.smoothness is not None:
            chosen = chosen.withSmoothness(self._number("smoothness", 0.5))
        if self.anisotropy is not None:
            pair = [_arguments.number("anisotropy", x) for x in _arguments.listed(self.anisotropy)]
            if len(pair) != 2:
                raise BadInputError("anisotropy must be a ratio and an angle, such as (2.5, 45)")
            chosen = chosen.withAnisotropy(*pair)
        return chosen.withTimeScale(self._number("time_scale", 1))

    def _number(self, name: str, otherwise: float) -> float:
        value: Any = getattr(self, name)
        return _arguments.number(name, otherwise if value is None else value)


def parameters(covariance: Java) -> dict[str, float]:
    """Its numbers by name, but for an anisotropy or a time scale that it does not use."""
    values = {str(each.name()): float(each.value()) for each in covariance.parameters()}
    if values.get("anisotropy_ratio") == 1:
        del values["anisotropy_ratio"], values["anisotropy_angle"]
    if values.get("time_scale") == 1:
        del values["time_scale"]
    return values
