"""Known figures for petal width from sepal length and width, on all 150 flowers."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression

from knnlab import scratch
from knnlab.matchup import line_predictions

X, y = load_iris().data[:, :2], load_iris().data[:, 3]


@pytest.mark.parametrize(
    "predicted", [line_predictions(X, y, X), LinearRegression().fit(X, y).predict(X)]
)
def test_the_line_has_the_known_error_and_overestimates_the_first_five(predicted):
    assert round(np.mean((y - predicted) ** 2), 3) == 0.148
    assert predicted[:5].round(4).tolist() == [0.4498, 0.5445, 0.3041, 0.2796, 0.3296]
    assert y[:5].tolist() == [0.2] * 5


def test_ten_neighbors_from_scratch_have_the_known_error():
    """This depends on the tie rule. test_estimators.py holds KNNRegressor to the same figure."""
    predicted = [scratch.regress(X.tolist(), y, query, k=10) for query in X.tolist()]
    assert round(np.mean((y - predicted) ** 2), 4) == 0.0722
