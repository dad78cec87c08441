"""Find the few small entries in a large table with a line for each query and a column for each row.

Reading the table takes longer than anything done with it afterwards, so it is read once: the
columns are dealt into groups, and each group's least entry is kept. Questions are then put to
those, and only the groups that can matter are opened.
"""

import math

import numpy as np


class Table:
    """Answers `limits`, `smallest` and `at_most` for entries of shape (queries, rows)."""

    def __init__(self, entries: np.ndarray, n_wanted: int) -> None:
        n_queries, n_rows = entries.shape
        self.entries = entries
        self.n_wanted = min(n_wanted, n_rows)
        depth = max(1, math.isqrt(n_rows // self.n_wanted) // 3)
        self.n_groups = n_rows // depth
        # Column c is in group c % n_groups, so rows that were stored together are spread out.
        dealt = depth * self.n_groups
        self.least = entries[:, :dealt].reshape(n_queries, depth, -1).min(axis=1)
        rest = self.least[:, : n_rows - dealt]
        np.minimum(rest, entries[:, dealt:], out=rest)
        self.steps = np.arange(0, n_rows, self.n_groups)

    def limits(self) -> np.ndarray:
        """For each query, a low value that at least `n_wanted` of its entries do not exceed."""
        return np.partition(self.least, self.n_wanted - 1, axis=1)[:, self.n_wanted - 1]

    def smallest(self) -> np.ndarray:
        """For each query, `n_wanted` rows with small entries: the best of each best group."""
        groups = np.argpartition(self.least, self.n_wanted - 1, axis=1)[:, : self.n_wanted]
        queries = np.arange(len(groups)).repeat(self.n_wanted)
        best = self._open(queries, groups.ravel()).argmin(axis=1)
        return groups + self.steps[best].reshape(groups.shape)

    def at_most(self, limits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The query and row numbers of all entries that are at most their query's limit."""
        queries, groups = where(self.least <= limits[:, None])
        opened, member = where(self._open(queries, groups) <= limits[queries, None])
        return queries[opened], groups[opened] + self.steps[member]

    def _open(self, queries: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """The entries of each group, with infinity in the last place of a group that is short."""
        n_rows = self.entries.shape[1]
        members = self.entries.take((queries * n_rows + groups)[:, None] + self.steps, mode="clip")
        members[groups + self.steps[-1] >= n_rows, -1] = np.inf
        return members


def where(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.nonzero` for a table, by way of its flat form, which is many times quicker."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])
