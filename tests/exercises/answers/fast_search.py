import math
from statistics import mode

import numpy as np


def table(rows, queries):
    return [[math.dist(query, row) ** 2 for row in rows] for query in queries]


def cell(query, low, high):
    return math.hypot(*(max(a - x, 0, x - b) for x, a, b in zip(query, low, high, strict=True)))


def survivors(bounds, distances, k):
    return {row for row, bound in enumerate(bounds) if sum(distances < bound) < k}


def every_k(labels, truth):
    answers = [[mode(line[: last + 1]) for last in range(len(line))] for line in labels]
    return (np.array(answers) == truth[:, None]).sum(axis=0)


def own_bound(images):
    edges = [0, 7, 10, 13, 15, 18, 21]
    strips = np.add.reduceat(images.reshape(-1, 28, 28), edges, axis=1)
    return [list(patches.ravel()) for patches in np.add.reduceat(strips, edges, axis=2)]
