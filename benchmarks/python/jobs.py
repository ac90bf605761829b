"""The programs that speed.py times. Each imports only what it needs, and prints JSON."""

import json
import math
import sys
from typing import Any

import numpy as np

import tilechol

KNOWN: dict[str, Any] = {"variance": 1, "range": 0.1, "nugget": 0.01, "quiet": True}
SITES = np.random.default_rng(1).random((2000, 2))


def read(file: str) -> tuple[Any, Any]:
    table = np.loadtxt(file, delimiter=",", skiprows=1)
    return table[:, :2], table[:, 2]


def factor(size: str) -> dict[str, Any]:
    side = math.isqrt(int(size))
    points = np.indices((side, side)).reshape(2, -1).T / side
    return {"logdet": tilechol.factor(points, **KNOWN).logdet}


def loglik(file: str) -> dict[str, Any]:
    return {"loglik": tilechol.GaussianProcess(**KNOWN, fix="all").fit(*read(file)).loglik_}


def krige(file: str) -> dict[str, Any]:
    model = tilechol.GaussianProcess(**KNOWN, mean=0, fix="all").fit(*read(file))
    mean, sd = model.predict(SITES, return_std=True)
    return {"loglik": model.loglik_, "mean": mean.tolist(), "sd": sd.tolist()}


def krige_dense(file: str) -> dict[str, Any]:
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels

    model = GaussianProcessRegressor(kernels.Matern(0.1, nu=0.5), alpha=0.01, optimizer=None)
    mean, sd = model.fit(*read(file)).predict(SITES, return_std=True)
    value = model.log_marginal_likelihood_value_
    return {"loglik": value, "mean": mean.tolist(), "sd": sd.tolist()}


def fit(file: str) -> dict[str, Any]:
    model = tilechol.GaussianProcess(**KNOWN, mean=0, fix="smoothness")
    return {"loglik": model.fit(*read(file)).loglik_}


def fit_dense(file: str) -> dict[str, Any]:
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels

    model = GaussianProcessRegressor(1 * kernels.Matern(0.1, nu=0.5) + kernels.WhiteKernel(0.01))
    return {"loglik": model.fit(*read(file)).log_marginal_likelihood_value_}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](sys.argv[2])))
