"""Choose a way to search. That changes the time, never the answer."""

from functools import cached_property

import numpy as np

from knnlab.metrics import EUCLIDEAN, Cosine, Metric, Minkowski, Neighbors, Search
from knnlab.search.boxes import MOST_ROWS, MOST_TURNS, box_search
from knnlab.search.brute import brute_search
from knnlab.search.direct import MOST_PAIRS, direct_search
from knnlab.search.filtered import FilteredSearch
from knnlab.search.tree import TreeSearch

SMALL_JOB = 2**18  # differences; brute force is through so few before anything else is set up
VALUES_FOR_A_NEIGHBOR = 50  # brute force reads so many in the time that a tree takes for one
# Rows with more features may still lie near a surface of few dimensions. Within these limits it is
# worth finding out.
MOST_TREE_FEATURES, FEWEST_TREE_QUERIES = 16, 1000
# Searching directly, one pass over the rows costs as much as this many queries, and the filter's
# sketches as much as this many. Once direct searches have cost that much, the sketches are made.
PASS_COST, SKETCHES_COST = 50, 250
CROWD = 4000  # queries: enough to fill boxes
MANY_QUERIES = 3000  # so many at once repay longer sketches, and cells


class Strategies:
    """The ways to search one set of prepared rows, and the choice among them."""

    def __init__(self, rows: np.ndarray, metric: Metric) -> None:
        self.rows, self.metric = rows, metric
        self._spent = 0  # so far, in queries

    def search(self, queries: np.ndarray, k: int) -> Neighbors:
        """The k nearest rows to each query, by the strategy that suits the job's shape."""
        metric, (n_rows, n_features) = self.metric, self.rows.shape
        few_rows = n_rows < 6 * k or self.rows.size < VALUES_FOR_A_NEIGHBOR * (k + 5)
        small = few_rows or len(queries) * self.rows.size < SMALL_JOB
        if not (small and metric.exact) and self._own:
            return self._own(queries, k)
        crowd = len(queries) >= CROWD and n_features <= 3 and metric == EUCLIDEAN
        if crowd and n_rows <= MOST_ROWS and k <= MOST_TURNS:
            return box_search(self.rows, queries, k)
        if not small:
            # Far from p=2, the straight line says too little about the distance to filter by it.
            filters = 2 <= metric.p <= 4 if isinstance(metric, Minkowski) else metric == Cosine()
            # A tree needs about twice the rows with each dimension, if it is to skip most of them.
            affordable = max(3, np.log2(n_rows / (64 if metric == EUCLIDEAN else 4)))
            tree_pays = n_features <= affordable or (
                n_features <= MOST_TREE_FEATURES
                and len(queries) >= FEWEST_TREE_QUERIES
                and self._dimensions <= affordable
            )
            if tree_pays and self._tree and self._tree.metric.powers_fit(queries):
                return self._tree(queries, k)
            if filters:
                self._spent += PASS_COST + len(queries)
                if self._spent < SKETCHES_COST and len(queries) * n_rows <= MOST_PAIRS:
                    return direct_search(self.rows, metric, queries, k)
                many = len(queries) >= MANY_QUERIES or "_for_many" in vars(self)  # built already
                return (self._for_many if many else self._for_few)(queries, k)
        return brute_search(self.rows, metric, queries, k)

    @cached_property
    def _dimensions(self) -> float:
        """A generous estimate of how many dimensions the rows really spread over.

        In d dimensions, a ball must grow by the factor 8 ** (1 / d) to hold eight times the rows.
        """
        sample = self.rows[:: -(-len(self.rows) // 2048)]
        distances = np.sort(EUCLIDEAN.pairwise(sample[:: -(-len(sample) // 32)], sample))
        near, far = np.median(distances[:, :17], axis=0).take([2, 16], mode="clip")
        return 1.5 * np.log(8) / np.log(far / near) if far > near > 0 else np.inf

    @cached_property
    def _own(self) -> Search | None:
        return self.metric.own_search(self.rows)

    @cached_property
    def _tree(self) -> TreeSearch | None:
        if isinstance(self.metric, Minkowski) and self.metric.powers_fit(self.rows):
            return TreeSearch(self.rows, self.metric)
        return None

    @cached_property
    def _for_few(self) -> FilteredSearch:
        return FilteredSearch(self.rows, self.metric, many_queries=False)

    @cached_property
    def _for_many(self) -> FilteredSearch:
        return FilteredSearch(self.rows, self.metric, many_queries=True)
