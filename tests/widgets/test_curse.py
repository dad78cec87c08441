import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from knnlab.widgets.curse import Curse

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def explorer():
    return Curse()


@pytest.mark.parametrize("n_rows", [100, 10_000])
@pytest.mark.parametrize("n_features", [2, 784])
def test_it_marks_the_true_neighbors_and_the_nearest_distance(explorer, n_features, n_rows):
    explorer.controls["features"].value, explorer.controls["rows"].value = n_features, n_rows
    X = explorer.X[:n_rows, :n_features].astype(float)
    distances, rows = NearestNeighbors().fit(X).kneighbors([[0.5] * n_features], n_rows)
    everyone, _, neighbors = explorer.left.lines
    ratio = distances.min() / distances.mean()
    assert len(everyone.get_xdata()) == n_rows
    np.testing.assert_allclose(neighbors.get_xydata(), X[rows[0, :10], :2])
    assert explorer.right.lines[0].get_xdata()[0] == pytest.approx(ratio, rel=1e-4)
    assert f"at {ratio:.0%} of the mean" in explorer.summary
    assert ratio < 0.3 if n_features == 2 else ratio > 0.9
