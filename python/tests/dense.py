"""Dense answers, by NumPy."""

import numpy as np
from scipy.spatial.distance import cdist

# Problems of a few dozen points fit in one dense tile, so only rounding parts the two answers:
# a condition number below 1e5 times a few hundred roundoffs.
ROUNDING = 1e-8


def exponential(a, b, variance, range_):
    return variance * np.exp(-cdist(a, b) / range_)


def on_the_globe(lon, lat):
    lon, lat = np.radians(lon), np.radians(lat)
    return 6371 * np.c_[np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]


def trend(matrix, columns, values):
    weighted = np.linalg.solve(matrix, columns)
    spread = np.linalg.inv(columns.T @ weighted)
    return spread @ weighted.T @ values, spread


def loglik(matrix, values, columns=None):
    columns = np.ones((len(values), 1)) if columns is None else columns
    residual = values - columns @ trend(matrix, columns, values)[0]
    square = residual @ np.linalg.solve(matrix, residual)
    return -(len(values) * np.log(2 * np.pi) + np.linalg.slogdet(matrix)[1] + square) / 2


def krige(matrix, cross, variance, values, columns, site_columns):
    """Universal kriging's mean, and the field's standard deviation."""
    beta, spread = trend(matrix, columns, values)
    weights = np.linalg.solve(matrix, cross)
    mean = site_columns @ beta + weights.T @ (values - columns @ beta)
    left = site_columns - weights.T @ columns
    square = variance - (weights * cross).sum(axis=0) + (left @ spread * left).sum(axis=1)
    return mean, np.sqrt(square)
