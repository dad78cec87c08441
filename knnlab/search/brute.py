"""Brute force: measure every query against every training row. It works with any metric."""

import numpy as np

from knnlab.blocks import blocks
from knnlab.metrics import Metric, Neighbors
from knnlab.scratch import TIE
from knnlab.search.batches import in_blocks
from knnlab.search.table import Table
from knnlab.search.ties import first_k, first_k_of_pairs

TABLE_SIZE = 2**21  # distances that a thread holds at once
TILE_SIZE = 2**15  # training values measured at once: few enough to stay in the processor's cache
BLOCK_WORK = 2**21  # differences that make a block worth a thread


def brute_search(rows: np.ndarray, metric: Metric, queries: np.ndarray, k: int) -> Neighbors:
    """The k nearest rows to each query."""

    def search_block(some: np.ndarray) -> Neighbors:
        distances = np.empty((len(some), len(rows)))
        for tile in blocks(len(rows), TILE_SIZE // rows.shape[1]):
            distances[:, tile] = metric.pairwise(some, rows[tile])
        return least_k(distances, k)

    size = min(max(32, BLOCK_WORK // (rows.size + 16 * k)), TABLE_SIZE // len(rows))
    return in_blocks(search_block, queries, k, size, metric.thread_safe)


def least_k(distances: np.ndarray, k: int) -> Neighbors:
    """The k nearest, from a full (queries, rows) table of distances."""
    n_queries, n_rows = distances.shape
    if n_rows < 6 * k or distances.size < 8000:  # then sorting everything is quickest
        return first_k(distances, np.broadcast_to(np.arange(n_rows), distances.shape), k)
    table = Table(distances, k)
    queries, rows = table.at_most(table.limits() * TIE)
    return first_k_of_pairs((queries, rows, distances[queries, rows]), n_queries, k)
