"""Compare two classifiers on the same queries, where only their disagreements are evidence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest


@dataclass(frozen=True)
class Paired:
    """How many queries a new classifier `fixed`, how many it `broke`, and how many both miss."""

    fixed: int
    broke: int
    both_wrong: int

    @property
    def p_value(self) -> float:
        """How often a fair coin would split the disagreements this unevenly, or more so.

        This is the exact form of McNemar's test.
        """
        flips = self.fixed + self.broke
        return float(binomtest(self.fixed, flips).pvalue) if flips else 1.0


def paired_comparison(truth: ArrayLike, old: ArrayLike, new: ArrayLike) -> Paired:
    """Compare an old and a new classifier's answers to the same queries.

    >>> result = paired_comparison([7, 2, 1, 0], old=[1, 3, 1, 6], new=[7, 2, 1, 8])
    >>> result, result.p_value
    (Paired(fixed=2, broke=0, both_wrong=1), 0.5)
    """
    truth, old, new = np.asarray(truth), np.asarray(old), np.asarray(new)
    if truth.ndim != 1 or not truth.shape == old.shape == new.shape:
        raise ValueError(
            "truth, old and new must each hold one label for every query, but their shapes are "
            f"{truth.shape}, {old.shape} and {new.shape}."
        )
    old_right, new_right = old == truth, new == truth
    return Paired(
        fixed=int(np.sum(~old_right & new_right)),
        broke=int(np.sum(old_right & ~new_right)),
        both_wrong=int(np.sum(~old_right & ~new_right)),
    )
