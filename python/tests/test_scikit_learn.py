import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import dense
from dense import ROUNDING, exponential
from tilechol import GaussianProcess


# The checks fit noise, which puts estimates at their bounds.
@pytest.mark.filterwarnings("ignore::tilechol.TilecholWarning")
def test_passes_the_estimator_checks():
    results = check_estimator(GaussianProcess(), on_skip=None)
    skipped = {result["check_name"] for result in results if result["status"] != "passed"}
    assert skipped <= {"check_array_api_input"}
    assert "check_regressors_train" in {result["check_name"] for result in results}


def test_cross_validation_of_a_pipeline(points, values, known):
    pipeline = make_pipeline(StandardScaler(), GaussianProcess(**known, fix="all"))
    scores = cross_val_score(pipeline, points, values, cv=3, scoring="neg_mean_absolute_error")
    for score, (train, test) in zip(scores, KFold(3).split(points), strict=True):
        scaled = points / points[train].std(axis=0)
        field = exponential(scaled[train], scaled, 2, 0.3)
        matrix = field[:, train] + 0.1 * np.eye(40)
        ones = np.ones((60, 1))
        mean, _ = dense.krige(matrix, field[:, test], 2, values[train], ones[train], ones[test])
        assert -score == pytest.approx(abs(mean - values[test]).mean(), abs=ROUNDING)
    assert not hasattr(pipeline, "transform")


def test_the_transform_is_a_parameter_like_any_other(points, values, known):
    model = GaussianProcess(**known, fix="all")
    assert "transform='log'" in repr(clone(model.set_params(transform="log")))
    search = GridSearchCV(model, {"transform": ["none", "log"]}, cv=2).fit(points, np.exp(values))
    assert len(set(search.cv_results_["mean_test_score"])) == 2


def test_a_pickle_keeps_the_data_of_its_fit(frame, values):
    formula = (
        "matern(x,y; range=0.3, smoothness=1.2)"
        " * coregion(soil; sd=[1,2,3], correlation=[0.1,0.2,0.3])"
    )
    model = GaussianProcess(covariance=formula, nugget=0.1, covariates="height", fix="all")
    sites = frame.copy()
    expected = model.fit(frame, values).predict(sites, return_std=True)
    values[:] = 0
    frame.loc[:, "x"] = 0.0
    loaded = pickle.loads(pickle.dumps(model))
    assert_array_equal(loaded.predict(sites, return_std=True), expected)
    assert (loaded.accuracy_, loaded.analysis_) == (model.accuracy_, model.analysis_)


def test_workers_in_other_processes_give_the_same_bits(points, values, known):
    model = GaussianProcess(**known, fix="all", threads=1)
    assert_array_equal(
        cross_val_score(model, points, values, cv=2, n_jobs=2),
        cross_val_score(model, points, values, cv=2),
    )
