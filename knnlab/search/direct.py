"""Few queries: filter and refine with nothing built beforehand, as that would not be paid back.

The steps are those of `filtered.py`, but each row is its own sketch, and is not kept.
"""

import numpy as np

from knnlab.blocks import map_blocks
from knnlab.metrics import Metric, Neighbors
from knnlab.search.filtered import Measurer, refine
from knnlab.search.sketch import Sketcher
from knnlab.search.ties import first_k_of_pairs

MOST_PAIRS = 2**23  # whose bounds are held at once
TILE_SIZE = 2**18  # training values handled at once: few enough to stay in the processor's cache


def direct_search(rows: np.ndarray, metric: Metric, queries: np.ndarray, k: int) -> Neighbors:
    """The k nearest rows to each query. The cores share the rows, as the queries are few."""
    sketcher = Sketcher(rows, effort=0)
    sketches = sketcher.of_queries(queries)
    bounds = np.empty((len(queries), len(rows)), np.float32)

    def fill(tile: slice) -> None:
        bounds[:, tile] = sketcher.product(sketches, rows[tile])

    map_blocks(fill, len(rows), TILE_SIZE // rows.shape[1], "Searching")
    found = refine(bounds, k, Measurer(queries, rows, metric), sketcher)
    return first_k_of_pairs(found, len(queries), k)
