"""The Cholesky factor of a covariance matrix."""

from collections.abc import Callable
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from tilechol import _arguments, _jvm
from tilechol._arguments import Column, Columns
from tilechol._covariance import CovarianceOptions
from tilechol._errors import BadInputError, translating
from tilechol._jvm import Floats, Java
from tilechol._layout import ColumnOptions, choose_layout
from tilechol._results import Accuracy, Analysis
from tilechol._solver import Solver, SolverOptions
from tilechol._table import Table


class Factor:
    """A factorization A = L L', to within its `accuracy`. It comes from `tilechol.factor`.

    Vectors are in the order of the points. L is a square root of A, which need not be triangular in
    that order. Methods take one vector, or a matrix with one in each column, which is much faster
    than one at a time.

    Attributes
    ----------
    size : the number of rows.
    logdet : the natural logarithm of the determinant of A.
    accuracy : the measured errors.
    analysis : where the time went.
    factorization : "nested" or "flat".
    nbytes : the memory that the factor takes.
    """

    def __init__(self, solver: Solver, cholesky: Java) -> None:
        self._solver = solver
        self._cholesky = cholesky
        self.size = int(cholesky.size())
        self.logdet = float(cholesky.logDeterminant())
        self.accuracy = Accuracy._of(cholesky.accuracy())
        self.analysis = Analysis._of(cholesky.analysis().get())
        self.factorization = str(cholesky.factorization().name()).lower()
        self.nbytes = int(cholesky.tiles().bytes())

    def solve(self, b: ArrayLike, *, refine: bool = False) -> Floats:
        """Solves A x = b.

        With `refine`, it iterates against the true A until only rounding errors are left. Each step
        evaluates all of A.
        """
        if refine:
            return self._apply(lambda columns: self._cholesky.solveRefined(columns).columns(), b)
        return self._apply(self._cholesky.solve, b)

    def solve_l(self, b: ArrayLike) -> Floats:
        """Solves L x = b, which whitens b."""
        return self._apply(self._cholesky.solveL, b)

    def multiply_l(self, z: ArrayLike) -> Floats:
        """L z, which has covariance A if z is independent standard noise."""
        return self._apply(self._cholesky.multiplyL, z)

    def sample(
        self, n_samples: int = 1, random_state: int | np.random.Generator | None = None
    ) -> Floats:
        """Draws with mean zero and covariance A, one in each column."""
        noise = np.random.default_rng(random_state).standard_normal((n_samples, self.size))
        return self.multiply_l(noise.T)

    def inverse(self) -> Any:
        """The inverse of A, as a `scipy.sparse.linalg.LinearOperator`."""
        from scipy.sparse.linalg import LinearOperator  # Slow to import, and seldom needed.

        return LinearOperator(
            (self.size, self.size),
            matvec=self.solve,
            rmatvec=self.solve,
            matmat=self.solve,
            rmatmat=self.solve,
            dtype=np.float64,
        )

    def close(self) -> None:
        """Frees the factor and its threads. The attributes stay."""
        self._solver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return (
            f"<tilechol.Factor of {self.size:,} rows, {self.factorization}: "
            f"logdet {self.logdet:.10g} +- {self.accuracy.logdet_error:.1g}>"
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Factor cannot be pickled or copied: call tilechol.factor again")

    @translating()
    def _apply(self, operation: Callable[[Java], Java], vectors: ArrayLike) -> Floats:
        _jvm.require_own_process()
        if self._solver.closed:
            raise BadInputError("the factor is closed")
        array = _arguments.numbers("the vectors", vectors)
        if array.ndim not in (1, 2) or len(array) != self.size:
            raise BadInputError(
                f"the vectors must have shape ({self.size},) or ({self.size}, k), not {array.shape}"
            )
        if array.size == 0:
            return array
        columns = _jvm.doubles(array.reshape(self.size, -1).T)
        answers = self._solver.run("solving", lambda: operation(columns))
        return _jvm.floats(answers).T.reshape(array.shape)


@translating()
def factor(
    points: Any,
    *,
    kernel: str | None = None,
    variance: float | None = None,
    range: float | None = None,
    smoothness: float | None = None,
    nugget: float | None = None,
    anisotropy: tuple[float, float] | None = None,
    time_scale: float | None = None,
    covariance: str | None = None,
    coords: Columns | None = None,
    lonlat: Columns | bool = False,
    time: Column | None = None,
    noise: Column | ArrayLike | None = None,
    accuracy: float | None = None,
    tolerance: float | None = None,
    factorization: str = "auto",
    tile_size: int | None = None,
    lookahead: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    memory: str | None = None,
    quiet: bool = False,
) -> Factor:
    """Factors the covariance matrix of the points: an array or a data frame, with one in each row.

    The arguments are those of `GaussianProcess`. It needs `variance` and `range`, or a `covariance`
    formula with all its values. `noise` is a column, or an array with a variance for each point.
    """
    solver = Solver(
        SolverOptions(
            accuracy, tolerance, factorization, tile_size, lookahead, threads, seed, memory, quiet
        )
    )
    try:
        given = CovarianceOptions(
            kernel, variance, range, smoothness, nugget, anisotropy, time_scale, covariance
        )
        given.require(["variance", "range", "time_scale"], time is not None, "a factor")
        chosen = given.start()
        table = Table(points)
        noise_column = noise if isinstance(noise, str | int) else None
        columns = ColumnOptions(coords, lonlat, time, None, noise_column)
        layout = choose_layout(table, columns, chosen)
        sites = layout.sites(layout.read(table))
        if noise is not None and noise_column is None:
            sites = sites.withNoise(_jvm.doubles(_arguments.vector("noise", noise)))
        diagonal = sites.noise().orElse(_jvm.doubles(np.zeros(sites.size())))
        cholesky = solver.run(
            "factoring", lambda: solver.java.factor(chosen.over(sites.points(), diagonal))
        )
        return Factor(solver, cholesky)
    except BaseException:
        solver.close()
        raise
