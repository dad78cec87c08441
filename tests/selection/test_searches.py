import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

from knnlab import (
    KNNClassifier,
    backward_elimination,
    bidirectional_selection,
    forward_selection,
    resampled_selection,
    scratch,
)
from knnlab.selection import searches
from tests.awkward import KINDS, make, plain_ranking

ACTIONS = {
    forward_selection: ["add"],
    backward_elimination: ["drop"],
    bidirectional_selection: ["drop", "add"],
}


def plain_accuracy(X, y, columns, k):
    table = cdist(X[:, sorted(columns)], X[:, sorted(columns)])
    np.fill_diagonal(table, np.inf)
    return np.mean([scratch.vote(y[rows].tolist()) for rows in plain_ranking(table, k)] == y)


def plain_walk(X, y, k, actions):
    """Every candidate's accuracy, the features moved, and the best accuracy and subset."""
    left = list(range(X.shape[1]))
    sets = {"add": set(), "drop": set(left)}
    scores, moves, seen = [], [], [(plain_accuracy(X, y, left, k), set(left))]
    for action in itertools.cycle(actions):
        if not left or (action == "drop" and len(sets["drop"]) == 1):
            break
        level = [plain_accuracy(X, y, sets[action] ^ {column}, k) for column in left]
        scores += level
        moves.append(left.pop(np.argmax(level)))
        sets[action] = sets[action] ^ {moves[-1]}
        seen.append((max(level), sets[action]))
    return scores, moves, max(seen, key=lambda pair: (pair[0], -len(pair[1])))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("search", ACTIONS)
@pytest.mark.parametrize(("n_rows", "n_features", "k"), [(45, 5, 1), (30, 4, 4), (4, 3, 3)])
def test_the_path_is_that_of_a_plain_loop(kind, search, n_rows, n_features, k):
    X, y = make(kind, n_rows, n_features, seed=k), np.random.default_rng(2).integers(3, size=n_rows)
    scores, moves, best = plain_walk(X, y, k, ACTIONS[search])
    result = search(X, y, k, standardize=False)
    assert result.candidates["accuracy"].tolist() == scores
    assert result.steps["feature"].tolist() == moves
    assert (result.best_accuracy, set(result.best_features)) == best


@pytest.mark.parametrize("search", ACTIONS)
def test_pruning_on_many_blocks_saves_work_and_changes_no_score(search):
    X = make("noise", 1100, 6).round(1)
    y = (X[:, 1] * X[:, 4] > 0).astype(int)
    result, scaled = search(X, y), StandardScaler().fit_transform(X)
    for step in result.steps.itertuples():
        predicted = KNNClassifier(1).fit(scaled[:, step.features], y).predict(None)
        assert step.accuracy == np.mean(predicted == y)
    assert result.share_measured < 0.7


def test_backward_elimination_keeps_both_halves_of_an_xor():
    X = make("noise", 200, 5)
    assert backward_elimination(X, (X[:, 1] > 0) ^ (X[:, 3] > 0)).best_features == [1, 3]


@pytest.mark.parametrize("search", [*ACTIONS, resampled_selection])
def test_constant_columns_are_left_out(search):
    X = pd.DataFrame(
        {"flat": 0.1, "telling": np.arange(30.0) + 50 * (np.arange(30) > 14), "level": 0.1}
    )
    result = search(X, np.arange(30) > 14)
    assert (result.best_features, result.best_accuracy) == (["telling"], 1)


@pytest.mark.parametrize("search", [*ACTIONS, resampled_selection])
def test_a_single_feature_is_the_best_subset(search):
    result = search([[0], [1], [8], [9]], list("aabb"))
    assert (result.best_features, result.best_accuracy) == ([0], 1)


def test_resampling_keeps_what_most_rounds_kept_and_scores_it_on_all_rows():
    X = make("noise", 80, 6)
    y = (X[:, 2] + X[:, 5] > 0).astype(int)
    result = resampled_selection(X, y, n_rounds=4, drop=0.2, standardize=False)
    counts = [sum(column in r.best_features for r in result.rounds) for column in range(6)]
    ranks = [r.steps.set_index("feature")["level"].sort_index() for r in result.rounds]
    assert result.frequency.tolist() == [count / 4 for count in counts]
    assert result.mean_rank.tolist() == np.mean(ranks, axis=0).tolist()
    assert set(result.best_features) == {c for c in range(6) if counts[c] > 2} >= {2, 5}
    assert result.best_accuracy == plain_accuracy(X, y, result.best_features, 1)


def test_when_the_rounds_agree_on_nothing_the_default_rate_is_reported(monkeypatch):
    walk, favorites = searches._walk, iter(range(5))

    def walk_to_a_new_favorite(*arguments, **options):
        return replace(walk(*arguments, **options), best_features=[next(favorites)])

    monkeypatch.setattr(searches, "_walk", walk_to_a_new_favorite)
    result = resampled_selection(make("noise", 40, 5), np.arange(40) < 10)
    assert (result.best_features, result.best_accuracy) == ([], 0.75)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n_neighbors": 4}, "each has 3 others"),
        ({"drop": 5}, "share of the rows"),
        ({"n_rounds": 0}, "n_rounds must be"),
        ({"y": [1, 1, 1, 1]}, "only one class"),
        ({"X": pd.DataFrame(np.eye(4, 2), columns=["a", "a"])}, "more than one column named 'a'"),
    ],
)
def test_bad_requests_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        resampled_selection(**{"X": np.eye(4), "y": [0, 0, 1, 1]} | options)
