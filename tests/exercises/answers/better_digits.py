import heapq

import numpy as np
from scipy.signal import correlate2d
from sklearn.decomposition import PCA

from knnlab.edges import edge_summary


def slant(picture):
    lines, columns = np.nonzero(picture)
    return np.polyfit(lines, columns, 1, w=np.sqrt(picture[lines, columns]))[0]


def line_cost(query, row, warp):
    places = np.arange(len(query))
    squares = np.subtract.outer(query, row).astype(float) ** 2
    squares[abs(places[:, None] - places) > warp] = np.inf
    return squares.min(axis=1).sum()


def gradient(picture):
    return correlate2d(picture, [[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]], mode="valid").tolist()


def rerank(cheap, costly, length, k):
    listed = heapq.nsmallest(length, range(len(cheap)), key=lambda row: cheap[row])
    return tuple(row for _, row in sorted((costly(row), row) for row in listed)[:k])


def summary(images):
    return PCA(40, svd_solver="covariance_eigh").fit_transform(edge_summary(images))
