"""`tune_k` beside GridSearchCV, on the same folds."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import data
from benchmarks.harness import Case
from knnlab import KNNClassifier, tune_k

Array = np.ndarray


def job(X: Array, y: Array, ks: range) -> tuple:
    return X, y, ks, list(StratifiedKFold(10, shuffle=True, random_state=data.SEED).split(X, y))


def ours(X: Array, y: Array, ks: range, cv: list, scaled: bool = False) -> Callable[[], Array]:
    knn = KNNClassifier(tie_break="smallest")
    model = Pipeline([("scale", StandardScaler()), ("knn", knn)]) if scaled else knn
    return lambda: tune_k(model, X, y, ks, cv).mean_errors["validation_error"].to_numpy()


def grid_search(
    X: Array, y: Array, ks: range, cv: list, scaled: bool = False, **options: Any
) -> Callable[[], Array]:
    knn = KNeighborsClassifier()
    model = Pipeline([("scale", StandardScaler()), ("knn", knn)]) if scaled else knn
    grid = {"knn__n_neighbors" if scaled else "n_neighbors": list(ks)}
    search, X = GridSearchCV(model, grid, cv=cv, refit=False, **options), X.astype(float)
    return lambda: 1 - search.fit(X, y).cv_results_["mean_test_score"]


def small_case(name: str, load: Callable, scaled: bool) -> Case:
    peer = partial(grid_search, scaled=scaled, return_train_score=True)
    return Case(
        f"{name}, 25 ks, 10 folds{', with a scaler' * scaled}",
        7 if scaled else 20,
        lambda: job(*load(return_X_y=True), range(1, 26)),
        partial(ours, scaled=scaled),
        {"GridSearchCV": peer, "GridSearchCV, 2 jobs": partial(peer, n_jobs=2)},
        tolerance=0.015,  # two of iris's flowers: scikit-learn settles tied distances differently
    )


SMALL = {"iris": load_iris, "breast cancer": load_breast_cancer, "digits": load_digits}
CASES = [
    Case(
        "MNIST, k = 1 to 10, 10 folds",
        50,
        lambda: job(*data.mnist()[:2], range(1, 11)),
        ours,
        {"GridSearchCV, no training error": grid_search},
        part=lambda X, y, ks, cv: (X, y, ks[4:5], cv[:1]),
        scale=100,
    ),
    *[small_case(name, load, scaled) for scaled in (False, True) for name, load in SMALL.items()],
]
