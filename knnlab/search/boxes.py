"""A crowd of queries and few rows, as in a map of decisions: a small box of queries shares a list.

No query is farther than some radius from its box's center. So its neighbors are at most two radii
farther from that center than the center's own neighbors are.
"""

import numpy as np

from knnlab.metrics import EUCLIDEAN, Neighbors
from knnlab.scratch import TIE
from knnlab.search.batches import in_blocks
from knnlab.search.table import where

MOST_ROWS = 255  # so that a place on a list fits in a byte
BOX_SIZE = 40  # queries, if they are spread evenly
TABLE_SIZE = 2**18  # distances measured at once
MOST_TURNS = 10  # for a larger k, sorting all the rows is quicker


def box_search(rows: np.ndarray, queries: np.ndarray, k: int) -> Neighbors:
    """The k nearest rows to each query, by the Euclidean distance.

    Tables here have a column for each query or box, as NumPy is quickest along long lines.
    """
    features = queries.T.astype(float, order="C")
    boxes, centers = _boxes(features)
    radius = np.sqrt(np.square(features - centers.take(boxes, axis=1)).sum(axis=0).max())
    table = EUCLIDEAN.pairwise(centers.T, rows)
    kth = np.partition(table, k - 1, axis=1)[:, k - 1 : k]
    owners, listed = where(table <= (kth + 2 * radius) * TIE**2 + 1e-150)  # with room for rounding
    # Short lists are filled up with a made-up row, which is infinitely far.
    lengths = np.bincount(owners)
    lists = np.full((lengths.max(), len(lengths)), len(rows))
    lists.T[np.arange(len(lists)) < lengths[:, None]] = listed
    values = np.vstack([rows, np.full(rows.shape[1], np.inf)]).T.take(lists, axis=1)

    def search_block(some: np.ndarray) -> Neighbors:
        gaps = values.take(boxes[some], axis=2)
        gaps -= features.take(some, axis=1)[:, None]
        squares, places = _take_turns(np.einsum("ijk,ijk->jk", gaps, gaps), k)
        return np.sqrt(squares).T, lists.take(places * len(lengths) + boxes[some]).T

    return in_blocks(search_block, np.arange(len(queries)), k, TABLE_SIZE // len(lists))


def _boxes(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each query's box, and the boxes' centers."""
    n_features, n_queries = features.shape
    shape = [max(1, int((n_queries / BOX_SIZE) ** (1 / n_features)))] * n_features
    low = features.min(axis=1, keepdims=True)
    sides = (features.max(axis=1, keepdims=True) - low) / shape[0] + 1e-300
    steps = ((features - low) / sides).astype(np.intp)
    centers = low + (np.indices(shape).reshape(n_features, -1) + 0.5) * sides
    return np.ravel_multi_index(tuple(steps), shape, mode="clip"), centers


def _take_turns(squares: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The tie rule in every column: k times, take out the first entry that ties with the least."""
    length, n_queries = squares.shape
    earliness = np.arange(length, 0, -1, dtype=np.uint8)[:, None]
    taken, places = np.empty((k, n_queries)), np.empty((k, n_queries), np.intp)
    for turn in range(k):
        ties = squares <= squares.min(axis=0) * TIE**2
        places[turn] = length - (ties.view(np.uint8) * earliness).max(axis=0)
        entries = places[turn] * n_queries + np.arange(n_queries)
        taken[turn] = squares.take(entries)
        squares.put(entries, np.inf)
    return taken, places
