"""Brute force: measure every query against every training row. It works with any metric."""

import numpy as np

from knnlab.blocks import blocks
from knnlab.metrics import Metric, Neighbors
from knnlab.scratch import TIE
from knnlab.search.batches import in_blocks
from knnlab.search.table import Table, where
from knnlab.search.ties import Pairs, first_k, first_k_of_pairs

TABLE_SIZE = 2**21  # distances that a thread holds at once
TILE_SIZE = 2**15  # training values measured at once: few enough to stay in the processor's cache
BLOCK_PAIRS = 2**18  # enough to make a block worth a thread
ROW_BITS = 12  # of a float's last bits. They are worth under 1e-12 of it, well within a tie
TIE_STEPS = 2**17  # from one float to the next: more than lie between two tied distances
SPARE = 6  # rows past the k-th that are watched for ties


def brute_search(rows: np.ndarray, metric: Metric, queries: np.ndarray, k: int) -> Neighbors:
    """The k nearest rows to each query."""
    tiles = [rows[tile] for tile in blocks(len(rows), TILE_SIZE // rows.shape[1])]

    def search_block(some: np.ndarray) -> Neighbors:
        parts = [metric.pairwise(some, tile) for tile in tiles]
        return least_k(np.hstack(parts) if len(parts) > 1 else parts[0], k)

    size = min(max(32, BLOCK_PAIRS // len(rows)), TABLE_SIZE // len(rows))
    return in_blocks(search_block, queries, k, size, metric.thread_safe)


def least_k(distances: np.ndarray, k: int) -> Neighbors:
    """The k nearest, from a full (queries, rows) table of distances."""
    n_queries, n_rows = distances.shape
    starts = np.arange(n_queries)[:, None] * n_rows  # of each line, in the flattened table
    if k == 1:
        least = distances.take(starts + distances.argmin(axis=1, keepdims=True))
        rows = (distances <= least * TIE).argmax(axis=1, keepdims=True)
    elif n_rows <= min(256 + 32 * k, 2**ROW_BITS):  # then sorting everything is quickest
        rows = _sorted_rows(np.asarray(distances, float), k)
    else:
        table = Table(distances, k)
        askers, rows = table.at_most(table.limits() * TIE)
        return first_k_of_pairs(Pairs(askers, rows, distances[askers, rows]), n_queries, k)
    return distances.take(starts + rows), rows


def _sorted_rows(distances: np.ndarray, k: int) -> np.ndarray:
    """Each line's k nearest rows, by one plain sort, which is far quicker than `argsort`.

    The bits of positive floats, read as integers, keep their order. With each row's number written
    into its distance's last bits, equal distances fall in the order of their rows.
    """
    numbers = np.arange(distances.shape[1])
    keys = distances.view(np.int64) & (2**63 - 2**ROW_BITS)
    keys |= numbers
    keys.sort(axis=1)
    keys = np.ascontiguousarray(keys[:, : k + SPARE])
    rows = keys & (2**ROW_BITS - 1)
    # Distances that tie without being equal may be out of order, and so may a tie with no end.
    misplaced = (np.diff(keys) < TIE_STEPS) & (rows[:, 1:] < rows[:, :-1])
    unsure = (keys[:, -1] - keys[:, k - 1] < TIE_STEPS) & (k + SPARE < len(numbers))
    unsure[where(misplaced)[0]] = True
    if len(lines := distances[unsure]):
        _, rows[unsure, :k] = first_k(lines, np.broadcast_to(numbers, lines.shape), k)
    return rows[:, :k]
