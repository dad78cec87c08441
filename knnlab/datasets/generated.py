"""Made-up tables in which we know which features matter, so that a search can be marked.

Each row is a machine part, each feature a sensor's reading, and the label is "pass" or "fail".
Features are numbered from 1. Another `random_state` gives fresh parts from the same factory.
"""

import numpy as np
import pandas as pd

from knnlab.validation import check_count

STRONG, WEAK = (3, 7), 5
UNITS = (10, 100, 1)  # the features' standard deviations, repeated across the columns


def planted(
    n_features: int = 10, n_rows: int = 300, random_state: int | None = 0
) -> tuple[pd.DataFrame, pd.Series]:
    """X and y, where features 3 and 7 are strong, 5 is weak, and the rest are junk.

    A part passes if its strong readings lie in a circle around their usual values. The weak one
    makes that circle a little larger or smaller. More features only add junk to the same rows.

    >>> X, y = planted(n_features=100)
    >>> X.shape, sorted(set(y))
    ((300, 100), ['fail', 'pass'])
    """
    check_count(n_features, "n_features", least=max(*STRONG, WEAK))
    readings = _bell_curves(n_features, n_rows, random_state)
    off_center = np.hypot(readings[STRONG[0]], readings[STRONG[1]])
    return _table(readings, passes=off_center < 1.45 - 0.18 * readings[WEAK])


def pure_noise(
    n_features: int = 10, n_rows: int = 300, random_state: int | None = 0
) -> tuple[pd.DataFrame, pd.Series]:
    """X and y, where every feature is junk: every other part passes, whatever its readings.

    >>> X, y = pure_noise(n_rows=4)
    >>> y.tolist()
    ['pass', 'fail', 'pass', 'fail']
    """
    check_count(n_features, "n_features")
    readings = _bell_curves(n_features, n_rows, random_state)
    return _table(readings, passes=np.arange(n_rows) % 2 == 0)


def _bell_curves(n_features: int, n_rows: int, random_state: int | None) -> pd.DataFrame:
    check_count(n_rows, "n_rows")
    # Drawn a column at a time, so that a wider table begins with the narrower one.
    columns = np.random.default_rng(random_state).normal(size=(n_features, n_rows))
    return pd.DataFrame(columns.T, columns=range(1, n_features + 1))


def _table(readings: pd.DataFrame, passes: np.ndarray) -> tuple[pd.DataFrame, pd.Series]:
    X = (readings + 5) * np.resize(UNITS, readings.shape[1])
    return X, pd.Series(np.where(passes, "pass", "fail"), name="label")
