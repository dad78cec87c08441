"""Every squared distance at once. It is quick, but rounding spoils it far from zero."""

import numpy as np


def squared_distances(rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """A table with a line for each query and a column for each row."""
    query_squares = (queries**2).sum(axis=1)
    row_squares = (rows**2).sum(axis=1)
    return query_squares[:, None] + row_squares - 2 * queries @ rows.T
