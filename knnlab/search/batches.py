"""Search a block of queries at a time, on all cores."""

from collections.abc import Callable

import numpy as np

from knnlab.blocks import map_blocks, n_threads
from knnlab.metrics import Neighbors


def in_blocks(
    search: Callable[[np.ndarray], Neighbors],
    queries: np.ndarray,
    k: int,
    size: int,
    threads: bool = True,
    order: np.ndarray | None = None,
) -> Neighbors:
    """All the queries' neighbors. Each block's are copied into place, so none is held twice.

    With an `order`, the blocks are cut from the queries as it lists them.
    """
    distances, rows = np.empty((len(queries), k)), np.empty((len(queries), k), np.intp)

    def fill(block: slice) -> None:
        some = block if order is None else order[block]
        distances[some], rows[some] = search(queries[some])

    if len(queries) > size and threads:  # as many blocks for each core, so that none waits idle
        n_blocks = -(-len(queries) // (max(size, 1) * n_threads())) * n_threads()
        size = -(-len(queries) // n_blocks)
    map_blocks(fill, len(queries), size, "Searching", threads)
    return distances, rows
