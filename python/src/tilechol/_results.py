"""Results as plain values, named as in the command's JSON and tables."""

import math
import re
from dataclasses import dataclass
from typing import Self

from tilechol import _jvm
from tilechol._jvm import Floats, Java


@dataclass(frozen=True)
class Accuracy:
    """How far results may lie from the dense answers. The estimates err high."""

    logdet_error: float
    loglik_error: float | None
    """None for a factor, which has no likelihood."""
    tolerance: float
    residual: float
    distortion: float | None
    """None for a flat factor."""

    @classmethod
    def _of(cls, accuracy: Java, loglik_error: float | None = None) -> Self:
        distortion = float(accuracy.distortion())
        return cls(
            logdet_error=float(accuracy.logDeterminantError()),
            loglik_error=loglik_error,
            tolerance=float(accuracy.tolerance()),
            residual=float(accuracy.residual()),
            distortion=None if math.isnan(distortion) else distortion,
        )


@dataclass(frozen=True)
class Phase:
    """A stretch of a factorization that one cause bounded. Times are in seconds."""

    start: float
    end: float
    cause: str
    seconds_lost: float
    evidence: str
    advice: str

    @classmethod
    def _of(cls, phase: Java) -> Self:
        return cls(
            start=float(phase.start()),
            end=float(phase.end()),
            cause=str(phase.cause().label()),
            seconds_lost=float(phase.secondsLost()),
            evidence=str(phase.evidence()),
            advice=_reworded(phase.advice()),
        )


@dataclass(frozen=True)
class Analysis:
    """Where the time went. Print it to read the diagnosis."""

    seconds: float
    """The length of the last factorization, which the phases cover."""
    critical_path_seconds: float
    lower_bound_seconds: float
    utilization: float
    phases: tuple[Phase, ...]
    stages: dict[str, float]
    """The seconds of each kind of work in the whole call."""
    notes: tuple[str, ...]

    @classmethod
    def _of(cls, analysis: Java) -> Self:
        return cls(
            seconds=float(analysis.seconds()),
            critical_path_seconds=float(analysis.criticalPathSeconds()),
            lower_bound_seconds=float(analysis.lowerBoundSeconds()),
            utilization=float(analysis.utilization()),
            phases=tuple(map(Phase._of, analysis.phases())),
            stages={str(stage.name()): float(stage.seconds()) for stage in analysis.stages()},
            notes=tuple(map(_reworded, analysis.notes())),
        )

    def __str__(self) -> str:
        stages = ", ".join(f"{name} {seconds:.2f} s" for name, seconds in self.stages.items())
        phases = [
            f"{p.start:.2f} to {p.end:.2f} s, {p.cause}: {p.evidence} {p.advice}".rstrip()
            for p in self.phases
        ]
        return "\n".join(filter(None, [stages, *phases, *self.notes]))


@dataclass(frozen=True)
class Coefficient:
    """One term of the trend."""

    estimate: float
    std_error: float


@dataclass(frozen=True)
class Fit:
    """How the search for the greatest likelihood ended."""

    converged: bool
    evaluations: int
    aic: float
    at_bound: tuple[str, ...]
    std_errors: dict[str, float]
    practical_ranges: dict[str, float]
    """For each range, the distance at which its kernel's correlation falls to 0.05."""

    @classmethod
    def _of(cls, fit: Java, likelihood: Java) -> Self:
        estimates = {str(each.parameter().name()): each for each in fit.estimates()}
        return cls(
            converged=bool(fit.converged()),
            evaluations=int(fit.evaluations()),
            aic=float(fit.aic(likelihood)),
            at_bound=tuple(name for name, each in estimates.items() if each.atBound()),
            std_errors={
                name: float(each.standardError().getAsDouble())
                for name, each in estimates.items()
                if each.standardError().isPresent()
            },
            practical_ranges={str(name): float(x) for name, x in fit.practicalRanges().items()},
        )


@dataclass(frozen=True, eq=False)
class Prediction:
    """Kriging at each site. `pandas.DataFrame(vars(prediction))` makes a table of it.

    With `transform="log"` the first three are on the log scale, and the rest in the data's units.
    """

    mean: Floats
    sd_field: Floats
    sd_observation: Floats
    median: Floats
    expected: Floats
    lower: Floats
    """With `upper`, the 95% interval for a new observation."""
    upper: Floats

    @classmethod
    def _of(cls, prediction: Java) -> Self:
        return cls(
            mean=_jvm.floats(prediction.mean()),
            sd_field=_jvm.floats(prediction.sdField()),
            sd_observation=_jvm.floats(prediction.sdObservation()),
            median=_jvm.floats(prediction.median()),
            expected=_jvm.floats(prediction.expected()),
            lower=_jvm.floats(prediction.lower()),
            upper=_jvm.floats(prediction.upper()),
        )


def _reworded(text: object) -> str:
    """The library's text, with our arguments in place of the command's options."""
    return re.sub(r"(?<= )--([a-z][a-z-]*)", lambda m: m[1].replace("-", "_"), str(text))
