"""Put each query's candidates in order: nearest first, and among ties the earlier row.

The candidates must include every row within a factor of TIE of the query's k-th least distance.
"""

from typing import NamedTuple, Self

import numpy as np

from knnlab.metrics import Neighbors
from knnlab.scratch import TIE, nearest


class Pairs(NamedTuple):
    """A flat list of candidates: a query's number, a training row's number, and their distance."""

    askers: np.ndarray
    rows: np.ndarray
    distances: np.ndarray

    def only(self, chosen: np.ndarray) -> Pairs:
        """The chosen pairs."""
        return Pairs(self.askers[chosen], self.rows[chosen], self.distances[chosen])

    def within(self, cutoffs: np.ndarray) -> Pairs:
        """The pairs that are no farther apart than their query's cutoff."""
        return self.only(self.distances <= cutoffs[self.askers])

    @classmethod
    def join(cls, *parts: Pairs) -> Self:
        """Several lists, end to end."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def kth_least(pairs: Pairs, n_queries: int, k: int) -> np.ndarray:
    """For each query, a hair more than its k-th least distance, or infinity if it has fewer."""
    # The bits of positive floats, read as integers, keep their order. With the query's number
    # shifted in ahead of them, one plain sort puts every query's distances in order.
    shift = n_queries.bit_length()
    bits = np.abs(pairs.distances.clip(0), dtype=float).view(np.int64)
    keys = np.sort(pairs.askers << (63 - shift) | bits >> shift)
    sizes = np.bincount(pairs.askers, minlength=n_queries)
    kth = keys.take(np.cumsum(sizes) - sizes + k - 1, mode="clip") & (2 ** (63 - shift) - 1)
    return np.where(sizes >= k, ((kth + 1) << shift).view(float), np.inf)


def first_k(distances: np.ndarray, rows: np.ndarray, k: int) -> Neighbors:
    """The k nearest, from two (queries, candidates) tables. An infinite distance is padding."""
    order = np.argsort(distances, axis=1)
    return settle_ties(pick(distances, order), pick(rows, order), k)


def first_k_of_pairs(pairs: Pairs, n_queries: int, k: int) -> Neighbors:
    """The k nearest, from a flat list in which some queries have more candidates than others."""
    if k == 1:
        return _first_of_pairs(pairs, n_queries)
    queries, rows, distances = pairs.only(np.argsort(pairs.askers, kind="stable"))
    counts = np.bincount(queries, minlength=n_queries)
    filled = np.arange(counts.max()) < counts[:, None]
    distance_table, row_table = np.full(filled.shape, np.inf), np.zeros(filled.shape, np.intp)
    distance_table[filled], row_table[filled] = distances, rows
    return first_k(distance_table, row_table, k)


def _first_of_pairs(pairs: Pairs, n_queries: int) -> Neighbors:
    """One neighbor needs no sorting: it is the earliest row that ties with the least distance."""
    least, earliest = np.full(n_queries, np.inf), np.full(n_queries, np.iinfo(np.intp).max)
    np.minimum.at(least, pairs.askers, pairs.distances)
    queries, rows, distances = pairs.within(least * TIE)
    np.minimum.at(earliest, queries, rows)
    taken = rows == earliest[queries]
    least[queries[taken]] = distances[taken]
    return least[:, None], earliest[:, None]


def settle_ties(distances: np.ndarray, rows: np.ndarray, k: int) -> Neighbors:
    """The k nearest, from tables already sorted by distance. The tables are reordered in place."""
    near_equal = distances[:, 1:] <= distances[:, :-1] * TIE
    tied = np.flatnonzero(near_equal[:, :k].any(axis=1))
    if len(tied):
        in_reach = distances[tied] <= distances[tied, k - 1 : k] * TIE
        width = in_reach.sum(axis=1).max()
        tied_distances, tied_rows = distances[tied, :width], rows[tied, :width]
        order = _order_within_runs(tied_distances, tied_rows, near_equal[tied, : width - 1], k)
        distances[tied, :k], rows[tied, :k] = pick(tied_distances, order), pick(tied_rows, order)
    return distances[:, :k], rows[:, :k]


def _order_within_runs(
    distances: np.ndarray, rows: np.ndarray, near_equal: np.ndarray, k: int
) -> np.ndarray:
    """Sort each run of near-equal distances by row number: the tie rule, without its loop."""
    starts_run = np.column_stack([np.ones(len(rows), bool), ~near_equal])
    run = np.cumsum(starts_run, axis=1)
    order = np.argsort(run * (rows.max() + 1) + rows, axis=1, kind="stable")[:, :k]
    # A run can creep, each step a tie but its two ends not. Then only the loop itself is right.
    least_of_run = np.maximum.accumulate(np.where(starts_run, distances, 0), axis=1)
    for query in np.flatnonzero((distances > least_of_run * TIE).any(axis=1)):
        by_row = np.argsort(rows[query])
        order[query] = by_row[nearest(distances[query, by_row].tolist(), k)]
    return order


def pick(table: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """From each line of the table, the columns on the same line of `columns`."""
    return table.take(np.arange(len(table))[:, None] * table.shape[1] + columns)
