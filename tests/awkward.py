"""Seeded data of the kinds that break searches, and the plain answers to hold them to."""

import numpy as np

from knnlab import scratch

KINDS = {
    "noise": lambda random, shape: random.normal(size=shape),
    "tenths": lambda random, shape: random.integers(0, 4, shape) / 10,
    "duplicates": lambda random, shape: random.normal(size=(9, shape[1]))[
        random.integers(9, size=shape[0])
    ],
    "offset": lambda random, shape: 1.7e9 + random.integers(0, 50, shape),
    "far clusters": lambda random, shape: (
        random.normal(size=shape) + 1e9 * random.integers(2, size=(shape[0], 1))
    ),
    "mixed scales": lambda random, shape: random.normal(size=shape) * np.logspace(-6, 8, shape[1]),
    "tiny": lambda random, shape: random.normal(size=shape) * 1e-60,
    "huge": lambda random, shape: random.normal(size=shape) * 1e140,
    "outliers": lambda random, shape: (
        random.normal(size=shape) * 1e30 ** (random.random((shape[0], 1)) < 0.1)
    ),
    "creeping ties": lambda random, shape: (
        random.integers(2, size=shape) * (1 + 6e-12 * random.integers(9, size=(shape[0], 1)))
    ),
    "pixels": lambda random, shape: random.integers(0, 256, shape, dtype=np.uint8),
    "float32": lambda random, shape: (1000 + random.normal(size=shape)).astype(np.float32),
    "constant": lambda random, shape: np.full(shape, 0.1),
}


def make(kind, n_rows, n_features, seed=0):
    return KINDS[kind](np.random.default_rng(seed), (n_rows, n_features))


def plain_neighbors(rows, queries, k):
    rows = rows.tolist()
    return [scratch.neighbors(rows, query, k) for query in queries.tolist()]


def plain_ranking(distances, k):
    """The tie rule's own loop on each line of a table of distances."""
    return [scratch.nearest(line, k) for line in distances.tolist()]
