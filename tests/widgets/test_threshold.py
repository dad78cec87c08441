import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab.widgets.threshold import Threshold

X = np.random.default_rng(0).normal(size=(80, 2))
RARE = X[:, 0] + np.random.default_rng(1).normal(size=80) > 1


@pytest.mark.slow
def test_the_bars_and_counts_are_those_of_a_plain_vote_at_each_end():
    explorer = Threshold(X, np.where(RARE, "$a^$", "common"))
    neighbors = cdist(X, X).argsort(axis=1)[:, 1:]
    for k in (1, 10, 20):
        explorer.controls["k"].value = k
        votes = RARE[neighbors[:, :k]].sum(axis=1)
        for ax, rows in (explorer.top, RARE), (explorer.bottom, ~RARE):
            heights = [path.vertices[:, 1].max() for path in ax.collections[0].get_paths()]
            assert heights == np.bincount(votes[rows], minlength=k + 1).tolist()
        for twentieths in (1, 6, 20):
            explorer.controls["threshold"].value = twentieths * 0.05
            flagged = 20 * votes >= twentieths * k
            assert explorer.top.get_title().endswith(f", {sum(flagged & RARE)} found")
            assert explorer.bottom.get_title().endswith(f", {sum(flagged & ~RARE)} flagged")
            assert f"Accuracy is {np.mean(flagged == RARE):.0%}" in explorer.summary


@pytest.mark.slow
def test_k_stays_within_a_small_table():
    assert Threshold(X[:6], [True, False] * 3).controls["k"].options == (1, 2, 5)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        Threshold(X, ["a"] * len(X))
