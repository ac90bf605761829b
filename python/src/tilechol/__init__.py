"""Gaussian processes and Cholesky factors for large covariance matrices.

`GaussianProcess` fits, kriges and simulates. `factor` gives log-determinants, solves and draws.
Both run tilechol's Java library inside this process.
"""

from typing import TYPE_CHECKING

from tilechol._errors import (
    BadInputError,
    LimitError,
    NotPositiveDefiniteError,
    TilecholError,
    TilecholWarning,
)
from tilechol._factor import Factor, factor
from tilechol._jvm import RUNTIME
from tilechol._results import Accuracy, Analysis, Coefficient, Fit, Phase, Prediction

if TYPE_CHECKING:
    from tilechol._regressor import GaussianProcess
else:

    def __getattr__(name):
        # Importing scikit-learn takes longer than many a factorization.
        if name != "GaussianProcess":
            raise AttributeError(f"module 'tilechol' has no attribute {name!r}")
        from tilechol._regressor import GaussianProcess

        return GaussianProcess

    def __dir__():
        return __all__


__version__ = (RUNTIME / "version").read_text().strip()

__all__ = [
    "Accuracy",
    "Analysis",
    "BadInputError",
    "Coefficient",
    "Factor",
    "Fit",
    "GaussianProcess",
    "LimitError",
    "NotPositiveDefiniteError",
    "Phase",
    "Prediction",
    "TilecholError",
    "TilecholWarning",
    "factor",
]
