"""Search a block of queries at a time, on all cores."""

from collections.abc import Callable

import numpy as np

from knnlab.blocks import map_blocks
from knnlab.metrics import Neighbors


def in_blocks(
    search: Callable[[np.ndarray], Neighbors],
    queries: np.ndarray,
    k: int,
    size: int,
    threads: bool = True,
) -> Neighbors:
    """All the queries' neighbors. Each block's are copied into place, so none is held twice."""
    distances, rows = np.empty((len(queries), k)), np.empty((len(queries), k), np.intp)

    def fill(block: slice) -> None:
        distances[block], rows[block] = search(queries[block])

    map_blocks(fill, len(queries), size, "Searching", threads)
    return distances, rows
