import numpy as np
from scipy.spatial.distance import cdist

from knnlab import forward_selection


def default_rate(labels):
    return np.unique(labels, return_counts=True)[1].max() / len(labels)


def leave_one_out(X, y):
    distances = cdist(X, X)
    np.fill_diagonal(distances, np.inf)
    return np.mean(y[distances.argmin(axis=1)] == y)


def best_addition(score, chosen, features):
    return sorted((score({*chosen, new}), new) for new in set(features) - set(chosen))[-1][1]


def forward(score, features):
    chosen, best = set(), set()
    while len(chosen) < len(features):
        chosen.add(best_addition(score, chosen, features))
        if not best or score(chosen) > score(best):
            best = set(chosen)
    return best


def majority(subsets):
    return {
        f for subset in subsets for f in subset if 2 * sum(f in s for s in subsets) > len(subsets)
    }


def honest_score(X_train, y_train, X_test, y_test):
    features = forward_selection(X_train, y_train).best_features
    spread = X_train[features].std()
    nearest = cdist(X_test[features] / spread, X_train[features] / spread).argmin(axis=1)
    return np.mean(y_train.to_numpy()[nearest] == y_test.to_numpy())


def fool_forward():
    X = np.random.default_rng(1).uniform(size=(240, 14))
    return [X.tolist(), np.where((X[:, 4] > 0.5) != (X[:, 9] > 0.5), "odd", "even")]
