"""Identical training rows always tie, and a tie goes to the earlier row.

So only the first k copies of a row can be among anyone's k nearest. Setting the rest aside keeps
a search quick on data such as survey answers, where one row may occur thousands of times.
"""

import numpy as np

SAMPLE_SIZE = 1024


def has_many_repeats(rows: np.ndarray) -> bool:
    """Whether a sample of the rows holds more than a stray pair of identical ones."""
    sample = np.random.default_rng(0).choice(len(rows), min(len(rows), SAMPLE_SIZE), replace=False)
    return bool(np.count_nonzero(earlier_copies(rows[sample])) > 2)


def earlier_copies(rows: np.ndarray) -> np.ndarray:
    """For each row, how many identical rows come before it. It may count too few, never too many.

    >>> earlier_copies(np.array([[1, 2], [3, 4], [1, 2], [1, 2]]))
    array([0, 0, 1, 2])
    """
    # Identical rows share a random mix of their features, so sorting by it brings them together.
    mix = np.einsum("ij,j->i", rows, np.random.default_rng(0).random(rows.shape[1]))
    order = np.argsort(mix, kind="stable")
    in_order, place = rows[order], np.arange(len(rows))
    starts_run = np.concatenate([[True], (in_order[1:] != in_order[:-1]).any(axis=1)])
    copies = np.empty_like(place)
    copies[order] = place - np.maximum.accumulate(place * starts_run)
    return copies
