import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab.widgets.ruled_out import RuledOut

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def explorer():
    return RuledOut(np.random.default_rng(0).normal(size=(320, 12)) * 0.7 ** np.arange(12))


def true_dots(explorer):
    """Each row's distance and bound, by way of the singular value decomposition."""
    both = np.vstack([explorer.queries[explorer["query"] - 1], explorer.rows])
    both -= explorer.rows.mean(axis=0)
    along, rest = np.split(both @ np.linalg.svd(both[1:])[2].T, [explorer["axes"]], axis=1)
    sketches = np.column_stack([along, np.linalg.norm(rest, axis=1)])
    return cdist(both[:1], both[1:])[0], cdist(sketches[:1], sketches[1:])[0]


@pytest.mark.parametrize(("axes", "query", "k"), [(0, 1, 1), (8, 1, 10), (8, 20, 1), (2, 20, 10)])
def test_the_dots_are_true_and_only_those_above_the_cutoff_are_ruled_out(explorer, axes, query, k):
    for name, value in {"axes": axes, "query": query, "k": k}.items():
        explorer.controls[name].value = value
    distances, bounds = true_dots(explorer)
    _, unseen, measured, cutoff, neighbors = (line.get_xydata() for line in explorer.cloud.lines)
    dots = np.vstack([unseen, measured])
    assert dots[dots[:, 0].argsort(), 1] == pytest.approx(bounds[distances.argsort()], abs=1e-4)
    assert cutoff[0, 1] == pytest.approx(np.sort(distances[bounds.argsort()[: k + 3]])[k - 1])
    assert (unseen[:, 1] > cutoff[0, 1]).all()
    assert len(measured) == max(k + 3, np.sum(bounds <= cutoff[0, 1]))
    assert neighbors[:, 0] == pytest.approx(np.sort(distances)[:k])
    assert explorer.curve.lines[-1].get_ydata() == [len(measured)]
    assert f"{len(unseen)} of 300 rows are ruled out" in explorer.summary


def test_there_are_never_more_axes_than_features(explorer):
    assert explorer.controls["axes"].options == (0, 1, 2, 4, 8)


def test_identical_rows_are_all_measured():
    assert "0 of 10 rows are ruled out" in RuledOut(np.ones((30, 1))).summary


def test_too_few_rows_are_refused():
    with pytest.raises(ValueError, match="at least 30 rows, but it has 29"):
        RuledOut(np.eye(29))
