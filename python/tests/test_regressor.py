import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern

import dense
from dense import ROUNDING, exponential
from tilechol import BadInputError, GaussianProcess, TilecholWarning


@pytest.fixture
def model(points, values, known):
    return GaussianProcess(**known, fix="all").fit(points, values)


def test_simple_kriging_agrees_with_scikit_learn(points, values, sites, known):
    theirs = GaussianProcessRegressor(
        2 * Matern(0.3 * np.sqrt(3), nu=1.5), alpha=0.1, optimizer=None
    )
    theirs.fit(points, values)
    ours = GaussianProcess(**known, smoothness=1.5, mean=0, fix="all").fit(points, values)
    assert ours.loglik_ == pytest.approx(theirs.log_marginal_likelihood_value_, abs=ROUNDING)
    assert_allclose(ours.predict(sites, True), theirs.predict(sites, True), atol=ROUNDING)
    assert_allclose(ours.predict(sites), theirs.predict(sites), atol=ROUNDING)
    assert (ours.fit_, ours.reml_loglik_, ours.coefficients_) == (None, None, {})


def test_universal_kriging(points, values, sites, matrix, known):
    model = GaussianProcess(**known, mean="linear", fix="all").fit(points, values)
    columns = np.c_[np.ones(60), points]
    cross = exponential(points, sites, 2, 0.3)
    mean, sd = dense.krige(matrix, cross, 2, values, columns, np.c_[np.ones(7), sites])
    kriged = model.krige(sites)
    assert_allclose([kriged.mean, kriged.sd_field], [mean, sd], atol=ROUNDING)
    assert_allclose(kriged.sd_observation**2, sd**2 + 0.1, atol=ROUNDING)
    beta, spread = dense.trend(matrix, columns, values)
    assert list(model.coefficients_) == ["intercept", "x", "y"]
    assert model.coefficients_["y"].estimate == pytest.approx(beta[2], abs=ROUNDING)
    assert model.coefficients_["y"].std_error == pytest.approx(spread[2, 2] ** 0.5, abs=ROUNDING)


def test_a_fit_ends_at_a_maximum(points, values):
    model = GaussianProcess(nugget=0.1, fix=["smoothness", "nugget"]).fit(points, values)
    found = model.parameters_
    assert list(found) == ["variance", "range", "smoothness", "nugget"]
    assert (found["smoothness"], found["nugget"]) == (0.5, 0.1)

    def loglik(more_variance, more_range):
        field = exponential(
            points, points, found["variance"] * more_variance, found["range"] * more_range
        )
        return dense.loglik(field + 0.1 * np.eye(60), values)

    assert model.loglik_ == pytest.approx(loglik(1, 1), abs=ROUNDING)
    assert model.loglik_ > max(loglik(1.1, 1), loglik(0.9, 1), loglik(1, 1.1), loglik(1, 0.9))
    assert model.fit_.converged
    assert model.fit_.aic == pytest.approx(-2 * model.loglik_ + 2 * 3)
    assert model.fit_.practical_ranges == {"range": pytest.approx(found["range"] * np.log(20))}
    assert set(model.fit_.std_errors) == {"variance", "range"}
    assert 0 < model.accuracy_.loglik_error <= 0.01
    assert model.analysis_.phases

    again = GaussianProcess(covariance=model.covariance_, nugget=0.1, fix="all")
    assert again.fit(points, values).loglik_ == pytest.approx(model.loglik_, abs=ROUNDING)
    restricted = GaussianProcess(nugget=0.1, fix="smoothness,nugget", reml=True).fit(points, values)
    assert restricted.reml_loglik_ > model.reml_loglik_


def test_fits_a_formula(frame, points, values):
    soil = np.arange(60) % 3
    values = values + 3 * soil
    formula = "exponential(x,y; range=0.3) + group(soil)"
    model = GaussianProcess(covariance=formula, nugget=0.1, fix=["1.range", "nugget"])
    found = model.fit(frame, values).parameters_
    assert (found["1.range"], set(model.fit_.std_errors)) == (0.3, {"1.variance", "2.variance"})

    def loglik(more):
        groups = more * found["2.variance"] * (soil[:, None] == soil)
        field = exponential(points, points, found["1.variance"], 0.3) + groups
        return dense.loglik(field + 0.1 * np.eye(60), values)

    assert model.loglik_ == pytest.approx(loglik(1), abs=ROUNDING)
    assert model.loglik_ > max(loglik(0.7), loglik(1.4))


def test_estimates_an_anisotropy(points):
    matrix = exponential(points * [1, 6], points * [1, 6], 1, 1)
    values = np.linalg.cholesky(matrix) @ np.random.default_rng(0).standard_normal(60)
    model = GaussianProcess(fix="smoothness,nugget", estimate="anisotropy").fit(points, values)
    assert model.parameters_["anisotropy_ratio"] > 2
    assert abs(np.sin(np.radians(model.parameters_["anisotropy_angle"]))) < 0.5


def test_an_estimate_at_a_bound_is_a_warning(points):
    with pytest.warns(TilecholWarning, match="nugget is at an end of its range") as heard:
        model = GaussianProcess(fix="smoothness").fit(points, np.sin(9 * points[:, 0]))
    assert "nugget" in model.fit_.at_bound
    assert heard[0].filename == __file__


def test_the_logarithm_predicts_in_the_units_of_y(model, points, values, sites, known):
    logged = GaussianProcess(**known, fix="all", transform="log").fit(points, np.exp(values))
    plain = model.krige(sites)
    assert_allclose(logged.krige(sites).mean, plain.mean, atol=ROUNDING)
    assert_allclose(logged.predict(sites), np.exp(plain.mean + plain.sd_observation**2 / 2))
    assert_allclose(logged.sample_y(sites), np.exp(model.sample_y(sites)))
    assert logged.loglik_ == pytest.approx(model.loglik_ - values.sum(), abs=ROUNDING)
    with pytest.raises(BadInputError, match=r"krige\(X\)"):
        logged.predict(sites, return_std=True)


@pytest.mark.parametrize("field", [True, False])
def test_draws_scatter_about_the_prediction(model, sites, field):
    count = 4000
    draws = model.sample_y(sites, n_samples=count, field=field)
    kriged = model.krige(sites)
    sd = kriged.sd_field if field else kriged.sd_observation
    assert draws.shape == (7, count)
    # Four standard errors of a mean, and of a standard deviation.
    assert np.all(abs(draws.mean(axis=1) - kriged.mean) < 4 * sd / np.sqrt(count))
    assert_allclose(draws.std(axis=1), sd, rtol=4 / np.sqrt(2 * count))


def test_the_random_state_picks_the_draws(model, sites):
    assert_array_equal(model.sample_y(sites, 2, 7), model.sample_y(sites, 2, 7))
    assert not np.any(model.sample_y(sites, 2, 7) == model.sample_y(sites, 2, 8))
    assert not np.any(model.sample_y(sites, 2, None) == model.sample_y(sites, 2, None))


def test_far_sites_need_as_is(model, sites):
    with pytest.raises(BadInputError, match=r"other units.*as_is=True"):
        model.predict(1000 * sites)
    intercept = model.coefficients_["intercept"].estimate
    assert_allclose(model.set_params(as_is=True).predict(1000 * sites), intercept)


def test_a_failed_fit_leaves_the_last_one(model, points, values, sites):
    before = model.predict(sites)
    with pytest.raises(BadInputError, match="must have 60 numbers"):
        model.fit(points[:, :1], values[1:])
    assert_array_equal(model.predict(sites), before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"range": -1}, "range must be positive"),
        ({"range": "1"}, "range must be a number"),
        ({"kernel": "rbf"}, "kernel must be one of matern, exponential, .*spherical, not 'rbf'"),
        ({"kernel": "gaussian", "smoothness": 2}, "smoothness belongs to the matern kernel"),
        ({"fix": "range"}, "fix needs a value for range"),
        ({"fix": "all", "range": 1}, "needs a value for variance"),
        ({"fix": "sill"}, "sill"),
        ({"estimate": "range"}, "estimate takes anisotropy and time_scale"),
        ({"covariance": "matern(x,y)", "fix": "range"}, "range"),
        ({"anisotropy": 2}, "a ratio and an angle"),
        ({"time": 1}, "time_scale"),
        ({"time": 1, "time_scale": -1}, "time_scale must be zero or more"),
        ({"time_scale": 1}, "needs a column of times"),
        ({"covariance": "matern(x,y)", "range": 1}, "range has no effect with covariance"),
        ({"covariance": "matern(x,y)", "coords": [0, 1]}, "no effect with a formula"),
        ({"covariance": "matern(a,b)"}, "this array's are x, y"),
        ({"covariance": "matern(x,y"}, "covariance"),
        ({"mean": "quadratic"}, "mean must be"),
        ({"transform": "sqrt"}, "transform must be one of none, log"),
        ({"coords": [0, 2]}, "no column 2"),
        ({"covariates": [0, 1]}, "no column is left"),
        ({"tile_size": 0}, "tile_size"),
        ({"lookahead": 2, "factorization": "nested"}, "lookahead"),
        ({"threads": 0}, "threads"),
        ({"threads": 1.5}, "threads must be a whole number"),
        ({"accuracy": 0.1, "tolerance": 1e-6}, "tolerance"),
    ],
)
def test_refuses_bad_arguments(points, values, arguments, message):
    with pytest.raises(BadInputError, match=message):
        GaussianProcess(**arguments).fit(points, values)
