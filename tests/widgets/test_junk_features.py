import itertools

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab.widgets.junk_features import JUNK, JunkFeatures


@pytest.mark.slow
def test_the_neighbors_and_accuracy_are_those_of_the_table_with_its_junk():
    explorer = JunkFeatures()
    for junk, k, query in itertools.product((0, 100), (1, 15), (0, 299)):
        for name, value in {"junk": junk, "k": k, "query": query}.items():
            explorer.controls[name].value = value
        table = np.hstack([explorer.rows, explorer.junk[:, :junk]])
        near = cdist(table, table).argsort(axis=1)[:, 1 : k + 1]
        passes = explorer.labels == "pass"
        accuracy = np.mean((passes[near].mean(axis=1) > 0.5) == passes)
        lines = {line.get_gid(): line for ax in explorer.figure.axes for line in ax.lines}
        assert lines["spokes"].get_xydata()[1::3] == pytest.approx(explorer.rows[near[query]])
        assert lines["accuracy"].get_ydata()[JUNK.index(junk)] == pytest.approx(accuracy)


@pytest.mark.slow
def test_k_stays_within_a_small_table():
    assert JunkFeatures([[0, 1], [2, 3], [5, 1]], ["a", "b", "a"]).controls["k"].max == 2


@pytest.mark.parametrize(
    ("table", "cause"), [(([[0], [1]], [0, 1]), "two features"), (([[0, 1]],), "both X and y")]
)
def test_a_bad_table_is_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        JunkFeatures(*table)
