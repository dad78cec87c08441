"""Forward selection for a table with text and gaps, for labels or for numbers.

Unlike `knnlab.forward_selection` it moves whole columns, however many numbers each is encoded as,
and it stops at the first step that does not help.
"""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier
from sklearn.pipeline import Pipeline

from knnlab.scratch import TIE

# Limits that hold a search to about a second, however large the table.
MOST_ROWS, MOST_CANDIDATES, MOST_STEPS = 800, 15, 8


class ForwardColumns(TransformerMixin, BaseEstimator):
    """Keeps the columns with which `model` has the lowest leave-one-out error.

    model: a Pipeline that prepares whichever columns it is given, and ends in a KNN estimator.

    After `fit`, `columns_` lists them in the order of their entry. As a step in a Pipeline, the
    search is repeated in each fold, so that the validation rows have no say in it.
    """

    def __init__(self, model: Pipeline) -> None:
        self.model = model

    def fit(self, X: pd.DataFrame, y: pd.Series) -> Self:
        """Search on the first MOST_ROWS rows, so shuffle a large table first."""
        X, truth = X.iloc[:MOST_ROWS], np.asarray(y)[:MOST_ROWS]
        prepare, knn = clone(self.model[:-1]), clone(self.model[-1])
        knn.set_params(n_neighbors=min(knn.n_neighbors, len(X) - 1))
        encoded = {name: prepare.fit_transform(X[[name]]) for name in X}

        def error(columns: list[str]) -> float:
            rows = np.hstack([encoded[name] for name in columns])
            answers = knn.fit(rows, truth).predict(None)
            return np.mean(answers != truth if is_classifier(knn) else (answers - truth) ** 2)

        chosen: list[str] = []
        candidates, least = list(X), np.inf
        while candidates and len(chosen) < MOST_STEPS:
            errors = {name: error([*chosen, name]) for name in candidates}
            best, *candidates = sorted(errors, key=errors.__getitem__)[:MOST_CANDIDATES]
            if errors[best] * TIE >= least:
                break
            chosen, least = [*chosen, best], errors[best]
        self.columns_ = chosen
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        """The chosen columns of X."""
        return X[self.columns_]
