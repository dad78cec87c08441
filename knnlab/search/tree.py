"""Few features: a k-d tree cuts space into boxes, and skips the boxes that are too far away."""

import numpy as np
from scipy.spatial import KDTree

from knnlab.metrics import Minkowski, Neighbors
from knnlab.scratch import TIE
from knnlab.search.batches import in_blocks
from knnlab.search.ties import settle_ties

BLOCK_SIZE = 2048  # queries
TABLE_SIZE = 2**20  # neighbors that a thread holds at once


class TreeSearch:
    """SciPy's k-d tree, with care for ties at the k-th place."""

    def __init__(self, rows: np.ndarray, metric: Minkowski) -> None:
        self.tree = _grow(rows, leaf_size=16 if len(rows) < BLOCK_SIZE else 32)
        self.metric = metric

    def __call__(self, queries: np.ndarray, k: int) -> Neighbors:
        if min(len(queries), self.tree.n) < 4 * BLOCK_SIZE:
            return self._search(queries, k, k + 1)
        # Queries that are near each other open the same boxes, which then stay in the cache.
        order = _grow(queries, leaf_size=64).indices
        distances, rows = self._search(queries[order], k, k + 1)
        distances[order], rows[order] = distances.copy(), rows.copy()
        return distances, rows

    def _search(self, queries: np.ndarray, k: int, n_asked: int) -> Neighbors:
        """Ask for spare neighbors, and for more wherever the last still ties with the k-th."""
        n_asked = min(n_asked, self.tree.n)

        def search_block(some: np.ndarray) -> Neighbors:
            found = self.tree.query(some, n_asked, p=self.metric.p)
            distances, rows = (part.reshape(-1, n_asked) for part in found)
            unsure = distances[:, -1] <= distances[:, k - 1] * TIE**2
            distances, rows = settle_ties(distances, rows, k)
            if n_asked < self.tree.n and unsure.any():
                distances[unsure], rows[unsure] = self._search(some[unsure], k, 3 * n_asked)
            return distances, rows

        # A query takes about twice as long with each further feature.
        size = min(BLOCK_SIZE >> max(0, self.tree.m // 2 - 2), TABLE_SIZE // n_asked)
        return in_blocks(search_block, queries, k, size)


def _grow(rows: np.ndarray, leaf_size: int) -> KDTree:
    # Cutting each box in the middle is far quicker than finding medians, and searches as well.
    return KDTree(rows, leaf_size, balanced_tree=False, compact_nodes=False)
