"""Many features: filter, then refine.

1. A few promising rows are measured. The k-th least of those distances is a cutoff: no true
   neighbor is farther away.
2. A matrix product gives a lower bound on the distance from each query to each row. A row whose
   bound is past the cutoff is ruled out unseen. Rougher bounds first rule out whole cells of rows.
3. The rest are measured, those with the least bounds first, as they lower the cutoff further.
"""

import numpy as np

from knnlab.blocks import blocks, map_blocks, n_threads
from knnlab.metrics import Metric, Neighbors
from knnlab.scratch import TIE
from knnlab.search.batches import in_blocks
from knnlab.search.bounds import Bounds, Crowded
from knnlab.search.cells import Cells
from knnlab.search.sketch import Sketcher
from knnlab.search.table import Table
from knnlab.search.ties import Pairs, first_k_of_pairs, kth_least

BLOCK_SIZE = 512  # queries, at most
CELL_BLOCK_SIZE = 2560  # with cells, as each of those meets only some of the queries
FEW_ROWS = 4096  # so few that all of a block's bounds can be kept
BLOCK_NEIGHBORS = 2**16  # that a block lists, at most
LEAST_PAIRS = 2**18  # that make a block worth a thread
BLOCK_WORK = 2**35  # multiplications: about half a second, so that the cores finish together
CHUNK_SIZE = 2**18  # values measured at once: few enough to stay in the processor's cache


class Measurer:
    """Measures pairs exactly, given their query and row numbers."""

    def __init__(self, queries: np.ndarray, rows: np.ndarray, metric: Metric) -> None:
        self.queries, self.rows, self.metric = queries, rows, metric

    def __call__(self, askers: np.ndarray, rows: np.ndarray) -> Pairs:
        distances = np.empty(len(rows))
        for chunk in blocks(len(rows), CHUNK_SIZE // self.queries.shape[1]):
            queries = self.queries.take(askers[chunk], axis=0)
            others = self.rows[rows[chunk]].reshape(queries.shape)
            distances[chunk] = self.metric.between(queries, others)
        return Pairs(askers, rows, distances)


class FilteredSearch:
    """An exact search for any metric that the Euclidean distance bounds from below."""

    def __init__(self, rows: np.ndarray, metric: Metric, many_queries: bool = True) -> None:
        self.rows, self.metric = rows, metric
        self.bounds = Bounds(rows, many_queries)

    def __call__(self, queries: np.ndarray, k: int) -> Neighbors:
        even_share = max(len(queries) // n_threads() + 1, LEAST_PAIRS // len(self.rows))
        most = CELL_BLOCK_SIZE if self.bounds.cells else BLOCK_SIZE
        brief = max(BLOCK_WORK // self.bounds.sketches.size, most // 2)
        size = min(even_share, brief, most, BLOCK_NEIGHBORS // k)
        order = self.by_home(queries, cells) if (cells := self.bounds.cells_for(size)) else None
        return in_blocks(lambda some: self._search(some, k), queries, k, size, order=order)

    def by_home(self, queries: np.ndarray, cells: Cells) -> np.ndarray:
        """An order of the queries that brings together those of each cell."""

        def homes(block: slice) -> np.ndarray:
            sketches = self.bounds.sketcher.of_queries(queries[block])
            return cells.homes(self.bounds.query_points(sketches))

        return np.argsort(np.concatenate(map_blocks(homes, len(queries), 256)))

    def _search(self, queries: np.ndarray, k: int) -> Neighbors:
        try:
            return first_k_of_pairs(self.candidates(queries, k), len(queries), k)
        except Crowded:
            half = (len(queries) + 1) // 2
        return in_blocks(lambda some: self._search(some, k), queries, k, half, threads=False)

    def candidates(self, queries: np.ndarray, k: int) -> Pairs:
        """Every pair that may be among a query's k nearest, with its distance."""
        return self.near(queries, k, Measurer(queries, self.rows, self.metric))

    def near(self, queries: np.ndarray, k: int, measure: Measurer) -> Pairs:
        """Steps 1 to 3, with distances from `measure`."""
        n_queries, sketches = len(queries), self.bounds.sketcher.of_queries(queries)
        if len(self.rows) <= FEW_ROWS:
            return refine(sketches @ self.bounds.sketches.T, k, measure, self.bounds.sketcher)
        # Where sketches leave something out, the least bounds are not quite the least distances.
        spare = 4 if self.bounds.sketcher.axes is None else k // 2 + 3
        count = min(k + spare // 2, len(self.rows))
        promising = self.bounds.promising(sketches, count)
        first = measure(np.arange(n_queries).repeat(count), promising.ravel())
        cutoffs = cutoffs_from(first, n_queries, k)

        noted = self.bounds.under(sketches, self._limits(cutoffs))
        askers, rows, bounds = noted
        least = bounds <= kth_least(noted, n_queries, k + spare)[askers]
        found = measure(askers[least], rows[least])
        cutoffs = np.minimum(cutoffs, cutoffs_from(found, n_queries, k))

        survives = ~least & (bounds <= self._limits(cutoffs)[askers])
        found = Pairs.join(found, measure(askers[survives], rows[survives])).within(cutoffs)
        return found.within(cutoffs_from(found, n_queries, k))

    def within(self, queries: np.ndarray, cutoffs: np.ndarray, measure: Measurer) -> Pairs:
        """Every pair within its cutoff, for cutoffs that are known already."""
        sketches = self.bounds.sketcher.of_queries(queries)
        askers, rows, _ = self.bounds.under(sketches, self._limits(cutoffs))
        return measure(askers, rows).within(cutoffs)

    def _limits(self, cutoffs: np.ndarray) -> np.ndarray:
        return self.bounds.sketcher.limits(self.metric.euclidean_reach(cutoffs, self.rows.shape[1]))


def refine(bounds: np.ndarray, k: int, measure: Measurer, sketcher: Sketcher) -> Pairs:
    """The three steps at their plainest, with the bounds of every query and row in one table."""
    table, n_queries = Table(bounds, k), len(bounds)
    promising = measure(np.arange(n_queries).repeat(k), table.smallest().ravel())
    cutoffs = cutoffs_from(promising, n_queries, k)
    limits = sketcher.limits(measure.metric.euclidean_reach(cutoffs, sketcher.center.size))
    return measure(*table.at_most(limits)).within(cutoffs)


def cutoffs_from(found: Pairs, n_queries: int, k: int) -> np.ndarray:
    """For each query, how far away a neighbor can be, given the pairs that are measured."""
    return kth_least(found, n_queries, k) * TIE
