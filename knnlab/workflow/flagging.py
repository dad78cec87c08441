"""A yes-or-no question about the target, answered by a threshold on the neighbors' vote."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from knnlab.workflow.reporting import as_text


def rare_case(y: pd.Series, classifying: bool) -> tuple[pd.Series, str]:
    """Which rows are of the rarest class, or in about the top fifth of a number; and that in words.

    >>> rare_case(pd.Series(["a", "b", "a"], name="kind"), classifying=True)[1]
    'kind is b'
    """
    if classifying:
        rarest = y.value_counts().sort_index().idxmin()
        return y == rarest, f"{y.name} is {rarest}"
    cut = min(y.quantile(0.8, interpolation="lower"), y[y < y.max()].max())
    return y > cut, f"{y.name} is over {as_text(cut)}"


def flag_counts(shares: ArrayLike, is_rare: ArrayLike, threshold: float) -> dict[str, int]:
    """What comes of flagging each row whose share of the vote is at least the threshold.

    >>> flag_counts([0.9, 0.4, 0.5, 0.1], [True, True, False, False], threshold=0.5)
    {'found': 1, 'missed': 1, 'false alarms': 1}
    """
    flagged = np.asarray(shares).round(9) >= round(threshold, 9)  # 3 votes of 10 must reach 0.3
    rare = np.asarray(is_rare, dtype=bool)
    outcomes = {"found": flagged & rare, "missed": ~flagged & rare, "false alarms": flagged & ~rare}
    return {name: int(rows.sum()) for name, rows in outcomes.items()}
