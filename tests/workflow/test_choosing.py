import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knnlab import KNNClassifier, KNNRegressor, forward_selection
from knnlab.workflow import ForwardColumns

X = pd.DataFrame(np.random.default_rng(0).normal(size=(150, 5)), columns=list("abcde"))
TARGET = X["d"] + 0.7 * X["b"]


def test_it_starts_on_the_path_of_forward_selection():
    search = ForwardColumns(make_pipeline(StandardScaler(), KNNClassifier(3))).fit(X, TARGET > 0)
    path = forward_selection(X, TARGET > 0, n_neighbors=3).steps["feature"].tolist()
    assert search.columns_ == path[:2]


def test_it_finds_the_columns_behind_a_quantity():
    search = ForwardColumns(make_pipeline(StandardScaler(), KNNRegressor(3)))
    assert list(search.fit_transform(X, TARGET)) == ["d", "b"]
