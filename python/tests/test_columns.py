import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import dense
from dense import ROUNDING, exponential
from tilechol import BadInputError, GaussianProcess


@pytest.fixture
def given(known):
    return lambda **arguments: GaussianProcess(**(known | arguments), fix="all")


def test_covariates_and_noise(given, frame, points, values, matrix):
    model = given(coords=["x", "y"], covariates=["height", "soil"], noise="error").fit(
        frame, values
    )
    columns = np.c_[np.ones(60), frame.height, frame.soil == "löss", frame.soil == "sand"]
    noisy = matrix + np.diag(frame.error)
    mean, _ = dense.krige(noisy, exponential(points, points, 2, 0.3), 2, values, columns, columns)
    assert list(model.coefficients_) == ["intercept", "height", "soil=löss", "soil=sand"]
    assert_allclose(model.predict(frame), mean, atol=ROUNDING)
    assert_allclose(model.predict(frame[["height", "y", "soil", "x"]]), mean, atol=ROUNDING)
    kriged = model.krige(frame)
    assert_allclose(kriged.sd_observation**2 - kriged.sd_field**2, 0.1 + frame.error, atol=ROUNDING)


def test_an_array_has_the_same_roles_by_position(given, frame, values):
    numeric = frame[["height", "x", "y", "error"]]
    by_name = given(covariates="height", noise="error").fit(numeric, values)
    by_position = given(covariates=0, noise=-1).fit(numeric.to_numpy(), values)
    beside = given(covariates=0).fit(numeric.to_numpy()[:, :3], values, noise=frame.error)
    assert by_name.loglik_ == by_position.loglik_ == beside.loglik_
    assert_array_equal(by_name.predict(numeric.to_numpy()), by_position.predict(numeric))


def test_numbers_are_labels_if_their_type_is_category(given, frame, values):
    frame["zone"] = pd.Categorical(np.arange(60) % 2)
    model = given(coords="x,y", covariates="zone").fit(frame, values)
    assert list(model.coefficients_) == ["intercept", "zone=1"]
    assert_array_equal(model.predict(frame.astype({"zone": float})), model.predict(frame))


def test_longitudes_and_latitudes(given, points, values):
    lon, lat = 170 + 20 * points[:, 0], 50 + 20 * points[:, 1]
    places = dense.on_the_globe(lon, lat)
    exact = dense.loglik(exponential(places, places, 2, 500) + 0.1 * np.eye(60), values)
    for table, arguments in [
        (np.c_[lon, lat], {"lonlat": True}),
        (np.c_[lat, lon], {"lonlat": (1, 0)}),
        (pd.DataFrame({"Latitude": lat, "Longitude": lon}), {}),
        (pd.DataFrame({"Latitude": lat, "Longitude": lon}), {"lonlat": True}),
        (pd.DataFrame({"N": lat, "E": lon, "id": 1}), {"lonlat": "e,n"}),
    ]:
        model = given(range=500, **arguments).fit(table, values)
        assert model.loglik_ == pytest.approx(exact, abs=ROUNDING)
    with pytest.raises(BadInputError, match="longitude first"):
        given(lonlat=["lat", "lon"]).fit(pd.DataFrame({"lat": lat, "lon": lon / 3}), values)


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_dates_count_in_days(given, frame, points, values, zone):
    frame["day"] = frame.day.dt.tz_localize(zone)
    model = given(coords="x,y", time="day", time_scale=0.2).fit(frame, values)
    places = np.c_[points, 0.2 * (np.arange(60) % 4)]
    exact = dense.loglik(exponential(places, places, 2, 0.3) + 0.1 * np.eye(60), values)
    assert model.loglik_ == pytest.approx(exact, abs=ROUNDING)
    with pytest.raises(BadInputError, match="dates in both"):
        model.predict(frame.assign(day=3))


def test_a_formula_finds_its_columns(frame, points, values):
    formula = (
        "exponential(X,Y; variance=2, range=0.3) * exponential(day; range=2)"
        " + group(soil; variance=0.5)"
    )
    model = GaussianProcess(covariance=formula, nugget=0.1, fix="all").fit(frame, values)
    days, soil = np.arange(60)[:, None] % 4, np.arange(60) % 3
    field = exponential(points, points, 2, 0.3) * exponential(days, days, 1, 2)
    field += 0.5 * (soil[:, None] == soil)
    ones = np.ones((60, 1))
    mean, sd = dense.krige(field + 0.1 * np.eye(60), field, 2.5, values, ones, ones)
    assert_allclose(model.predict(frame, return_std=True), [mean, sd], atol=ROUNDING)
    assert model.parameters_["2.variance"] == 0.5


def test_an_array_has_the_usual_names_in_a_formula(points, values):
    formula = "exponential(x,y; variance=2, range=[0.3,0.6])"
    model = GaussianProcess(covariance=formula, fix="all").fit(points, values)
    exact = dense.loglik(exponential(points / [1, 2], points / [1, 2], 2, 0.3), values)
    assert model.loglik_ == pytest.approx(exact, abs=ROUNDING)


def test_further_columns_are_not_taken_for_coordinates(given, frame, values):
    with pytest.raises(BadInputError, match="which of x, y, height are the coordinates"):
        given().fit(frame[["x", "y", "height"]], values)


def test_sites_need_the_columns_of_the_observations(given, frame, values):
    model = given(coords="x,y", covariates="height").fit(frame, values)
    with pytest.raises(BadInputError, match=r"no column 'height'\. The columns are x, y"):
        model.predict(frame[["x", "y"]])


@pytest.mark.parametrize(
    ("column", "dtype"),
    [("x", float), ("x", "Float64"), ("soil", object), ("soil", "string"), ("soil", "category")],
)
def test_missing_cells_are_refused(given, frame, values, column, dtype):
    frame = frame.astype({column: dtype})
    frame.loc[4, column] = None
    with pytest.raises(BadInputError, match=f"'{column}' is missing.* 1 of 60 rows.* position 4"):
        given(coords="x,y", covariates="soil").fit(frame, values)


def test_masked_cells_are_missing(given, points, values):
    with pytest.raises(BadInputError, match="NaN"):
        given().fit(points, np.ma.masked_greater(values, 6))
    with pytest.raises(ValueError, match="NaN"):
        given().fit(np.ma.masked_greater(points, 0.9), values)
