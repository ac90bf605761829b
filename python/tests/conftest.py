import numpy as np
import pandas as pd
import pytest

from dense import exponential


@pytest.fixture
def points():
    return np.random.default_rng(1).random((60, 2))


@pytest.fixture
def sites():
    return np.random.default_rng(2).random((7, 2))


@pytest.fixture
def known():
    return {"variance": 2, "range": 0.3, "nugget": 0.1}


@pytest.fixture
def matrix(points):
    return exponential(points, points, 2, 0.3) + 0.1 * np.eye(len(points))


@pytest.fixture
def values(matrix):
    return 5 + np.linalg.cholesky(matrix) @ np.random.default_rng(3).standard_normal(len(matrix))


@pytest.fixture
def frame(points):
    rows = np.arange(len(points))
    return pd.DataFrame(
        {
            "soil": np.array(["clay", "löss", "sand"])[rows % 3],
            "x": points[:, 0],
            "y": points[:, 1],
            "height": np.cos(rows),
            "error": 0.01 * (rows % 5),
            "day": pd.Timestamp("2024-02-27") + pd.to_timedelta(rows % 4, unit="D"),
        }
    )
