"""The feature searches beside scikit-learn's and mlxtend's selectors, and a plain NumPy loop.

Each contender answers with the first feature that it adds or drops; the loop, with its whole path.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import LeaveOneOut
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import data
from benchmarks.harness import Case
from knnlab import (
    backward_elimination,
    bidirectional_selection,
    forward_selection,
    resampled_selection,
)

Array = np.ndarray
PART = 4  # columns given to the selectors, which score one level: so many subsets


def ours(X: Array, y: Array, forward: bool, n_moves: int | None = 1) -> Callable[[], list[int]]:
    search = forward_selection if forward else backward_elimination
    return lambda: search(X, y, standardize=False).steps["feature"].tolist()[:n_moves]


def scikit(X: Array, y: Array, forward: bool) -> Callable[[], Array]:
    selector = SequentialFeatureSelector(
        KNeighborsClassifier(1),
        n_features_to_select=1 if forward else PART - 1,
        direction="forward" if forward else "backward",
        cv=LeaveOneOut(),
        n_jobs=2,
    )
    return lambda: np.flatnonzero(selector.fit(X, y).get_support() == forward)


def mlxtend(X: Array, y: Array, forward: bool) -> Callable[[], list[int]]:
    from mlxtend.feature_selection import SequentialFeatureSelector

    size = 1 if forward else PART - 1
    selector = SequentialFeatureSelector(
        KNeighborsClassifier(1), size, forward, cv=LeaveOneOut(), n_jobs=2
    )

    def call() -> list[int]:
        kept = selector.fit(X, y).k_feature_idx_
        return [column for column in range(PART) if (column in kept) == forward]

    return call


def plain_loop(X: Array, y: Array, forward: bool) -> Callable[[], list[int]]:
    """Keep the squared distances, and add or subtract one feature's for each candidate."""
    change, trial = np.add if forward else np.subtract, np.empty((len(X), len(X)))

    def changed(squares: Array, column: Array, how: np.ufunc = change) -> Array:
        np.subtract.outer(column, column, out=trial)
        return how(squares, np.square(trial, out=trial), out=trial)

    def call() -> list[int]:
        squares, left, path = np.diag(np.full(len(X), np.inf)), list(range(X.shape[1])), []
        for column in [] if forward else X.T:
            squares[:] = changed(squares, column, np.add)
        while len(left) > (not forward):
            right = [np.sum(y[changed(squares, X[:, c]).argmin(axis=1)] == y) for c in left]
            path.append(left.pop(np.argmax(right)))
            squares[:] = changed(squares, X[:, path[-1]])
        return path

    return call


def against_selectors(n_rows: int, n_features: int, forward: bool) -> Case:
    return Case(
        f"{'forward' if forward else 'backward'}, {n_rows:,} × {n_features}",
        1000,
        partial(data.planted, n_rows, n_features),
        partial(ours, forward=forward),
        {name: partial(peer, forward=forward) for name, peer in SELECTORS.items()},
        part=lambda X, y: (X[:, :PART], y),
        scale=(n_features * (n_features + 1) // 2 - (not forward)) / PART,
    )


def against_loop(forward: bool) -> Case:
    return Case(
        f"{'forward' if forward else 'backward'}, 2,000 × 40, against a loop",
        2,
        partial(data.planted, 2_000, 40),
        partial(ours, forward=forward, n_moves=None),
        {"plain NumPy": partial(plain_loop, forward=forward)},
    )


def alone(search: Callable, n_rows: int, n_features: int) -> Case:
    return Case(
        f"{search.__name__}, {n_rows:,} × {n_features}",
        None,
        partial(data.planted, n_rows, n_features),
        lambda X, y: lambda: search(X, y).best_accuracy,
    )


SELECTORS = {"scikit-learn, 2 jobs": scikit, "mlxtend, 2 jobs": mlxtend}
SHAPES = [(300, 10), (300, 100), (2_000, 40)]
CASES = [
    *[against_selectors(*shape, forward) for shape in SHAPES for forward in (True, False)],
    *[against_loop(forward) for forward in (True, False)],
    alone(bidirectional_selection, 300, 100),
    alone(resampled_selection, 300, 100),
    alone(forward_selection, 20_000, 40),
]
