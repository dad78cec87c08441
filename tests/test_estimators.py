import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from knnlab import KNNClassifier, KNNRegressor, Minkowski, SlidingWindow, scratch
from tests.awkward import make


@parametrize_with_checks([KNNClassifier(), KNNRegressor(), KNNClassifier(weights="distance")])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kind", ["tenths", "duplicates", "offset", "mixed scales"])
@pytest.mark.parametrize("k", [1, 2, 4, 9])
def test_predictions_are_those_of_scratch(kind, k):
    data, y = make(kind, 90, 3), np.random.default_rng(k).integers(4, size=60)
    X, queries = data[:60], data[60:]
    classifier = KNNClassifier(k).fit(X, y)
    labels = [scratch.classify(X, y, query, k) for query in queries]
    assert classifier.predict(queries).tolist() == labels
    assert classifier.predict_proba(queries).argmax(axis=1).tolist() == labels
    means = [scratch.regress(X, y, query, k) for query in queries]
    np.testing.assert_allclose(KNNRegressor(k).fit(X, y).predict(queries), means)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_without_tied_distances_the_answers_are_scikit_learns(weights):
    X, y, queries = make("noise", 80, 4), np.arange(80) % 3, make("noise", 50, 4, seed=1)
    ours = KNNClassifier(4, weights, tie_break="smallest").fit(X, y)
    theirs = KNeighborsClassifier(4, weights=weights).fit(X, y)
    assert (ours.predict(queries) == theirs.predict(queries)).all()
    np.testing.assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries))
    np.testing.assert_allclose(ours.kneighbors(n_neighbors=7), theirs.kneighbors(n_neighbors=7))
    expected = KNeighborsRegressor(4, weights=weights).fit(X, y).predict(queries)
    np.testing.assert_allclose(KNNRegressor(4, weights).fit(X, y).predict(queries), expected)


def test_a_tied_vote_goes_to_the_nearest_member_or_the_smallest_label():
    X, y = [[1], [5]], ["z", "a"]
    assert KNNClassifier(2).fit(X, y).predict([[0]]).item() == "z"
    assert KNNClassifier(2, tie_break="smallest").fit(X, y).predict([[0]]).item() == "a"
    assert KNNClassifier(2).fit(X, y).predict_proba([[0]]).tolist() == [[0.5, np.nextafter(0.5, 1)]]


def test_weighted_totals_tie_despite_rounding():
    X, y = [[0.3], [0.6], [-0.6 + 1e-15]], ["z", "a", "a"]
    assert KNNClassifier(3, "distance").fit(X, y).predict([[0]]).item() == "z"


def test_only_neighbors_at_distance_zero_count():
    assert KNNRegressor(3, "distance").fit([[0], [0], [1]], [10, 20, 99]).predict([[0]]) == 15


def test_iris_regression_has_the_known_training_error():
    X = load_iris().data
    predicted = KNNRegressor(10).fit(X[:, :2], X[:, 3]).predict(X[:, :2])
    assert round(np.mean((predicted - X[:, 3]) ** 2), 4) == 0.0722


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "errors"),
    [
        ({"n_neighbors": 1}, 309),
        ({"n_neighbors": 3}, 283),
        ({"n_neighbors": 3, "tie_break": "smallest"}, 295),
        ({"n_neighbors": 3, "metric": SlidingWindow()}, 229),
    ],
)
def test_mnist_has_the_known_number_of_errors(mnist, settings, errors):
    X_train, X_test, y_train, y_test = mnist
    assert (
        KNNClassifier(**settings).fit(X_train, y_train).predict(X_test) != y_test
    ).sum() == errors


@pytest.mark.parametrize("model", [KNNClassifier(), KNNRegressor()])
def test_it_works_in_a_pipeline_in_a_grid_search(model):
    X, y = load_iris(return_X_y=True, as_frame=True)
    step = type(model).__name__.lower()
    grid = {f"{step}__n_neighbors": [5, 100], f"{step}__metric": ["euclidean", Minkowski(3)]}
    search = GridSearchCV(make_pipeline(StandardScaler(), model), grid, error_score="raise").fit(
        X, y
    )
    assert search.best_params_[f"{step}__n_neighbors"] == 5


@pytest.mark.parametrize("columns", [["a", "b"], [1, 2]])
def test_columns_in_another_order_are_refused(columns):
    X = pd.DataFrame([[0, 1], [2, 3]], columns=columns)
    with pytest.raises(ValueError, match="same order"):
        KNNClassifier(1).fit(X, [0, 1]).predict(X[columns[::-1]])


def test_changing_the_data_after_fit_does_not_change_the_model():
    X, y = np.array([[0.0], [10.0]]), np.array([1.0, 2.0])
    model = KNNRegressor(1).fit(X, y)
    X[:], y[:] = X[::-1].copy(), 0
    assert model.predict([[1]]) == 1


def test_a_new_metric_takes_effect_as_the_other_settings_do():
    model = KNNClassifier(1).fit([[3, 3], [0, 5]], ["diagonal", "straight"])
    assert model.predict([[0, 0]]).item() == "diagonal"
    assert model.set_params(metric="manhattan").predict([[0, 0]]).item() == "straight"


@pytest.mark.parametrize("metric", ["euclidean", "cosine", SlidingWindow((4, 4))])
def test_a_model_that_has_searched_can_be_pickled(metric):
    X, y = make("pixels", 300, 16), np.arange(300) % 3
    model = KNNClassifier(metric=metric).fit(X, y)
    expected = model.predict(X)
    assert (pickle.loads(pickle.dumps(model)).predict(X) == expected).all()


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (KNNClassifier(), [0.5, 1.5], "use KNNRegressor"),
        (KNNClassifier(), pd.Series([0.5, 1.5], dtype=object), "use KNNRegressor"),
        (KNNClassifier(), ["a", None], "missing .* at row 1"),
        (KNNClassifier(), ["a", np.nan], "missing .* at row 1"),
        (KNNClassifier(), pd.Series(["a", 1]), "mixes text and numbers"),
        (KNNClassifier(), [1, 2, 3], "2 rows but y has 3"),
        (KNNRegressor(), ["a", "b"], "use KNNClassifier"),
        (KNNRegressor(), [1, np.inf], "infinite at row 1"),
        (KNNClassifier(weights="inverse"), [0, 1], "'uniform' or 'distance'"),
        (KNNClassifier(tie_break="random"), [0, 1], "'nearest' or 'smallest'"),
    ],
)
def test_bad_targets_and_settings_are_named(model, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[0], [1]], y)


def test_importing_knnlab_loads_no_drawing_library():
    code = "import sys, knnlab; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
