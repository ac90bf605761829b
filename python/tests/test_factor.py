import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.linalg import cg

import tilechol
from dense import ROUNDING, exponential


@pytest.fixture
def factor(points, known):
    with tilechol.factor(points, **known) as factor:
        yield factor


@pytest.mark.parametrize("kind", ["nested", "flat"])
def test_the_determinant_on_a_line_is_within_the_reported_error(kind):
    n = 3000
    with tilechol.factor(np.arange(n), variance=1, range=50, factorization=kind) as factor:
        exact = (n - 1) * np.log1p(-np.exp(-2 / 50))
        assert abs(factor.logdet - exact) <= factor.accuracy.logdet_error <= 0.01
        assert factor.factorization == kind
        assert (factor.accuracy.distortion is None) == (kind == "flat")
        assert 0 < factor.nbytes < 8 * n * n / 2
        assert factor.analysis.phases[-1].end == pytest.approx(factor.analysis.seconds)
        assert factor.analysis.phases[0].evidence in str(factor.analysis)
        assert " --" not in str(factor.analysis)


@pytest.mark.parametrize("shape", [(60,), (60, 1), (60, 3), (60, 60), (60, 0)])
def test_solves_keep_the_shape(factor, matrix, shape):
    b = np.random.default_rng(0).standard_normal(shape)
    assert_allclose(factor.solve(b), np.linalg.solve(matrix, b), atol=ROUNDING, strict=True)


def test_takes_vectors_of_any_layout_and_type(factor):
    b = np.arange(240).reshape(120, 2)[::2]
    expected = factor.solve(np.array(b, dtype=float))
    for other in b, b.tolist(), np.asfortranarray(b, dtype=np.float32), b.astype(">f8"):
        assert_array_equal(factor.solve(other), expected)


def test_refining_mends_a_rough_factor():
    points = np.random.default_rng(0).random((1500, 2))
    matrix = exponential(points, points, 1, 0.1) + np.eye(1500)
    b = np.ones(1500)
    with pytest.warns(tilechol.TilecholWarning, match="tolerance") as heard:
        factor = tilechol.factor(points, variance=1, range=0.1, nugget=1, tolerance=0.03)
    assert heard[0].filename == __file__
    assert abs(matrix @ factor.solve(b) - b).max() > ROUNDING
    assert abs(matrix @ factor.solve(b, refine=True) - b).max() < ROUNDING


def test_l_is_a_square_root(factor, matrix):
    root = factor.multiply_l(np.eye(60))
    assert_allclose(root @ root.T, matrix, atol=ROUNDING)
    assert_allclose(factor.solve_l(root), np.eye(60), atol=ROUNDING)


def test_draws_have_the_covariance(factor, matrix):
    count = 4000
    draws = factor.sample(count, random_state=0)
    # Five standard errors of a product of two variables of variance 2.1.
    assert_allclose(draws @ draws.T / count, matrix, atol=5 * 2.1 * np.sqrt(2 / count))
    assert_array_equal(factor.sample(2, random_state=1), factor.sample(2, random_state=1))


def test_the_inverse_preconditions_scipy(factor, matrix, values):
    inverse = factor.inverse()
    assert_allclose(inverse.T @ matrix, np.eye(60), atol=ROUNDING)
    solution, _ = cg(matrix, values, M=inverse, maxiter=1)
    assert_allclose(matrix @ solution, values, atol=ROUNDING)


def test_noise_is_a_column_or_an_array(frame, points, matrix, known):
    exact = np.linalg.slogdet(matrix + np.diag(frame.error))[1]
    by_name = tilechol.factor(frame, coords="x,y", noise="error", **known)
    assert by_name.logdet == pytest.approx(exact, abs=ROUNDING)
    assert tilechol.factor(points, noise=frame.error, **known).logdet == by_name.logdet


def test_a_closed_factor_keeps_only_its_figures(factor, matrix):
    factor.close()
    assert factor.logdet == pytest.approx(np.linalg.slogdet(matrix)[1], abs=ROUNDING)
    with pytest.raises(ValueError, match="closed"):
        factor.solve(np.ones(60))


def test_a_singular_matrix_names_its_rows():
    with pytest.raises(np.linalg.LinAlgError, match="same place") as caught:
        tilechol.factor([0.5, 0.7, 0.5], variance=1, range=1)
    assert pickle.loads(pickle.dumps(caught.value)).rows == (0, 2)


@pytest.mark.parametrize(
    ("b", "message"),
    [
        (np.ones(59), r"shape \(60,\) or \(60, k\), not \(59,\)"),
        (np.full(60, np.nan), "NaN at index 0"),
        (np.ones(60) * 1j, "real numbers"),
    ],
)
def test_refuses_bad_vectors(factor, b, message):
    with pytest.raises(tilechol.BadInputError, match=message):
        factor.solve(b)


def test_needs_its_scales(points):
    with pytest.raises(tilechol.BadInputError, match="needs a value for range"):
        tilechol.factor(points, variance=1)
    with pytest.raises(tilechol.BadInputError, match=r"no value for 1\.range"):
        tilechol.factor(points, covariance="gaussian(x,y; variance=1)")
