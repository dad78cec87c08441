import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import StratifiedKFold

from knnlab import forward_selection
from knnlab.datasets.generated import pure_noise
from knnlab.selection.held_out import held_out_check


def test_each_fold_is_scored_by_a_search_and_a_scaler_that_never_saw_it():
    X, y = pure_noise(5, 90)
    splits = StratifiedKFold(3, shuffle=True, random_state=0).split(X, y)
    for fold, (train, test) in zip(held_out_check(X, y, 3).itertuples(), splits, strict=True):
        search = forward_selection(X.iloc[train], y[train])
        rows = X[search.best_features].to_numpy()
        rows = rows / rows[train].std(axis=0)
        nearest = train[cdist(rows[test], rows[train]).argmin(axis=1)]
        assert (fold.features, fold.claimed) == (search.best_features, search.best_accuracy)
        assert fold.held_out == pytest.approx(np.mean(y[nearest].to_numpy() == y[test].to_numpy()))
