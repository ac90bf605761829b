"""The scikit-learn regressor."""

import inspect
from dataclasses import fields
from numbers import Integral
from typing import Any, Literal, Self, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_array, check_random_state, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from tilechol import _arguments, _jvm
from tilechol._arguments import Column, Columns
from tilechol._covariance import CovarianceOptions, parameters
from tilechol._errors import BadInputError, translating, warn
from tilechol._jvm import Floats, Java
from tilechol._layout import ColumnOptions, choose_layout
from tilechol._posterior import Observations, Posterior
from tilechol._results import Accuracy, Analysis, Coefficient, Fit, Prediction
from tilechol._search import SearchOptions
from tilechol._solver import Solver, SolverOptions
from tilechol._table import Table, column_names

_Options = TypeVar("_Options", ColumnOptions, CovarianceOptions, SearchOptions, SolverOptions)


class GaussianProcess(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Kriging, with a covariance that is fitted by maximum likelihood or given.

    The arguments are named as the command's options are. A column is a name, or a position from 0.

    Parameters
    ----------
    kernel : "matern" (the default), "exponential", "gaussian", "wendland" or "spherical".
    variance, range, smoothness, nugget : starting values, which are kept for whatever is fixed.
        Distances are divided by the range alone. The smoothness is 0.5 by default, the nugget 0.
    anisotropy : a ratio, and an angle in degrees counter-clockwise from the first axis.
    time_scale : the distance that one unit of `time` counts as.
    covariance : a formula over the columns, in place of the kernel, its parameters and the
        coordinates, such as "exponential(x,y) + group(station)".
    fix : the names of parameters to keep at their values, or "all" to estimate none.
    estimate : "anisotropy", "time_scale" or both, to estimate them too.
    reml : whether to maximize the restricted likelihood.
    mean : "constant", "linear" in the coordinates, or a known number.
    transform : "none", or "log" to model the logarithm of the values.
    coords : the columns of Euclidean coordinates. By default, all that have no other role.
    lonlat : the columns of longitude and latitude, or True if they are the only coordinates.
        Distances are then in kilometres. Columns named lon and lat need no mention.
    time : a column of numbers, or of dates, which count in days.
    covariates : columns for the trend. Text and categories get a level for each label.
    noise : a column with each row's variance, on top of the nugget.
    as_is : whether to accept sites that all lie far beyond the data and the range.
    accuracy : the greatest error of the log-likelihood to accept; 0.01 by default.
    tolerance : in place of an accuracy, the error allowed in each tile of a flat factor.
    factorization : "auto", "nested" or "flat".
    tile_size, lookahead : choices for a flat factor, which `analysis_` may suggest.
    threads : the number of workers; all cores by default. It changes no bit of a result.
    seed : the seed of the solver's random choices.
    memory : the heap, such as "8g". The first call in a process fixes it.
    quiet : whether to hide the progress of long work.

    Attributes
    ----------
    parameters_ : the covariance's numbers, by name.
    covariance_ : the covariance but for its nugget, as a formula that can be given again.
    coefficients_ : the terms of the trend, by name.
    loglik_, reml_loglik_ : the log-likelihood; and the restricted one, or None for a known mean.
    fit_ : how the search ended; None with fix="all".
    accuracy_ : the measured errors.
    analysis_ : where the time went.
    factorization_ : "nested" or "flat".
    """

    def __init__(
        self,
        *,
        kernel: str | None = None,
        variance: float | None = None,
        range: float | None = None,
        smoothness: float | None = None,
        nugget: float | None = None,
        anisotropy: tuple[float, float] | None = None,
        time_scale: float | None = None,
        covariance: str | None = None,
        fix: str | list[str] | tuple[str, ...] = (),
        estimate: str | list[str] | tuple[str, ...] = (),
        reml: bool = False,
        mean: str | float = "constant",
        transform: str = "none",
        coords: Columns | None = None,
        lonlat: Columns | bool = False,
        time: Column | None = None,
        covariates: Columns | None = None,
        noise: Column | None = None,
        as_is: bool = False,
        accuracy: float | None = None,
        tolerance: float | None = None,
        factorization: str = "auto",
        tile_size: int | None = None,
        lookahead: int | None = None,
        threads: int | None = None,
        seed: int = 0,
        memory: str | None = None,
        quiet: bool = False,
    ) -> None:
        self.kernel = kernel
        self.variance = variance
        self.range = range
        self.smoothness = smoothness
        self.nugget = nugget
        self.anisotropy = anisotropy
        self.time_scale = time_scale
        self.covariance = covariance
        self.fix = fix
        self.estimate = estimate
        self.reml = reml
        self.mean = mean
        self._transform = transform
        self.coords = coords
        self.lonlat = lonlat
        self.time = time
        self.covariates = covariates
        self.noise = noise
        self.as_is = as_is
        self.accuracy = accuracy
        self.tolerance = tolerance
        self.factorization = factorization
        self.tile_size = tile_size
        self.lookahead = lookahead
        self.threads = threads
        self.seed = seed
        self.memory = memory
        self.quiet = quiet

    # scikit-learn takes whatever has a readable "transform" for a transformer, and calls it.
    def _set_transform(self, name: str) -> None:
        self._transform = name

    transform = property(fset=_set_transform, doc='Read it as get_params()["transform"].')

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, by name."""
        names = inspect.signature(type(self)).parameters
        return {
            name: getattr(self, "_transform" if name == "transform" else name) for name in names
        }

    @translating()
    def fit(self, X: Any, y: ArrayLike, noise: ArrayLike | None = None) -> Self:
        """Estimates the covariance and the trend from a value at each row of X.

        `noise` gives each row's variance as an array, in place of a column.
        """
        options = self._options(SolverOptions)
        solver = Solver(options)
        try:
            given = self._options(CovarianceOptions)
            search = self._options(SearchOptions)
            start = given.start()
            observations = self._observations(X, y, noise, start)
            search.require_values(given, has_time=self.time is not None)
            process = search.run(solver, observations.to_java(), start)
        except BaseException:
            solver.close()
            raise
        validate_data(self, X, skip_check_array=True)
        self._describe(process)
        self._posterior = Posterior(
            observations, self.covariance_, self.parameters_["nugget"], options
        ).holding(solver, process)
        for message in process.fit().get().warnings() if self.fit_ else []:
            warn(str(message))
        return self

    @overload
    def predict(self, X: Any, return_std: Literal[False] = False) -> Floats: ...
    @overload
    def predict(self, X: Any, return_std: Literal[True]) -> tuple[Floats, Floats]: ...
    @translating()
    def predict(self, X: Any, return_std: bool = False) -> Floats | tuple[Floats, Floats]:
        """The expected value at each row of X, in the units of y.

        With `return_std`, also the field's standard deviation, which leaves out the nugget.
        """
        check_is_fitted(self)
        if self._posterior.observations.transform == "log":
            if return_std:
                raise BadInputError(
                    'with transform="log" the standard deviations are on the log scale, and '
                    "predict is not. krige(X) gives both scales, and intervals"
                )
            return self.krige(X).expected
        if return_std:
            prediction = self.krige(X)
            return prediction.mean, prediction.sd_field
        sites = self._sites(X)
        return _jvm.floats(self._posterior.run("kriging", lambda p: p.predictMean(sites).mean()))

    @translating()
    def krige(self, X: Any) -> Prediction:
        """The mean, both standard deviations and a 95% interval at each row of X."""
        sites = self._sites(X)
        return Prediction._of(self._posterior.run("kriging", lambda p: p.predict(sites)))

    @translating()
    def sample_y(
        self,
        X: Any,
        n_samples: int = 1,
        random_state: int | np.random.RandomState | None = 0,
        *,
        field: bool = True,
    ) -> Floats:
        """Draws at the rows of X given the observations, one in each column, in the units of y.

        With `field=False` they are of new observations, which adds the nugget and the noise.
        """
        sites = self._sites(X)
        is_seed = isinstance(random_state, Integral)
        seed = random_state if is_seed else check_random_state(random_state).randint(2**31)
        draws = _jvm.api("Draws")(
            _arguments.integer("n_samples", n_samples),
            _arguments.integer("random_state", seed, bits=64),
            bool(field),
        )
        simulation = self._posterior.run("simulating", lambda p: p.simulate(sites, draws))
        return np.column_stack([_jvm.floats(simulation.draw(k)) for k in range(n_samples)])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_posterior")

    def _options(self, group: type[_Options]) -> _Options:
        return group(**{field.name: getattr(self, field.name) for field in fields(group)})

    def _table(self, X: Any, least_rows: int = 1) -> Table:
        if column_names(X) is None:
            unmasked = _arguments.numbers("X", X) if np.ma.isMaskedArray(X) else X
            X = check_array(unmasked, ensure_min_samples=least_rows, estimator=self, input_name="X")
        return Table(X)

    def _observations(
        self, X: Any, y: ArrayLike | None, noise: ArrayLike | None, start: Java
    ) -> Observations:
        if y is None:
            raise BadInputError("GaussianProcess requires y to be passed, but the target y is None")
        if noise is not None and self.noise is not None:
            raise BadInputError("give the noise as a column or as an array, not both")
        table = self._table(X, least_rows=1 if self._options(SearchOptions).fixes_all else 2)
        layout = choose_layout(table, self._options(ColumnOptions), start)
        return Observations(
            layout=layout,
            rows=layout.read(table),
            values=column_or_1d(_arguments.numbers("y", y), warn=True),
            noise=None if noise is None else _arguments.vector("noise", noise),
            mean=self.mean,
            transform=self._transform,
        )

    def _describe(self, process: Java) -> None:
        likelihood, factor = process.likelihood(), process.factor()
        restricted = likelihood.restricted()
        self.covariance_ = str(process.covariance().formula())
        self.parameters_ = parameters(process.covariance())
        self.coefficients_ = {
            str(term.name()): Coefficient(float(term.estimate()), float(term.standardError()))
            for term in process.coefficients()
        }
        self.loglik_ = float(likelihood.value())
        self.reml_loglik_ = float(restricted.getAsDouble()) if restricted.isPresent() else None
        self.fit_ = Fit._of(process.fit().get(), likelihood) if process.fit().isPresent() else None
        self.accuracy_ = Accuracy._of(factor.accuracy(), float(likelihood.error()))
        self.analysis_ = Analysis._of(factor.analysis().get())
        self.factorization_ = str(factor.factorization().name()).lower()

    def _sites(self, X: Any) -> Java:
        check_is_fitted(self)
        layout = self._posterior.observations.layout
        rows = layout.read(self._table(X))
        self._posterior.open()
        sites = layout.sites(rows)
        return sites.allowFar() if self.as_is else sites
