"""Cells: groups of rows that lie together, so that a query can rule out a whole group at once.

Each row belongs to the cell of its nearest center, and so does each query: that is its home. Look
along the line from the home's center to another cell's. The rows of that cell begin at some point
on the line, its wall, and none of them is nearer to the query than the wall is.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.spatial.distance import cdist

from knnlab.blocks import blocks, map_blocks, one_blas_thread

CELL_SIZE = 200  # points, on average, at least. Smaller cells rule out more, but less quickly


class Cells:
    """The cells of some points, each of which may be out of place by its entry in `doubts`.

    `order` lists the points cell by cell, and `spans` has each cell's slice of that list.
    """

    def __init__(self, points: np.ndarray, doubts: np.ndarray) -> None:
        count = max(1, min(len(points) // CELL_SIZE, math.isqrt(len(points))))
        self.centers = _centers(points, count)
        homes = map_blocks(lambda some: self.homes(points[some]), len(points), 4096)
        # An empty cell is dropped, and a crowded one is cut into several with the same center.
        cells = [
            (self.centers[home], members[part])
            for home, members in _grouped(np.concatenate(homes))
            for part in blocks(len(members), 4 * len(points) // count)
        ]
        centers, members = zip(*cells, strict=True)
        self.centers, self.order = np.array(centers), np.concatenate(members)
        self.sizes = np.array([len(some) for some in members])
        self.spans = [slice(*ends) for ends in pairwise([0, *self.sizes.cumsum().tolist()])]
        # Widening the gaps can only lower a floor, and keeps the rounding in `floors` harmless.
        self.gaps = cdist(self.centers, self.centers) + 1e-9 * np.abs(self.centers).max() + 1e-15
        with one_blas_thread():
            starts = [
                (points.take(some, axis=0) @ (center - self.centers).T).min(axis=0)
                for center, some in cells
            ]
        # Of shape (homes, cells).
        self.walls = np.transpose(starts) / self.gaps - [doubts[some].max() for some in members]

    def homes(self, points: np.ndarray) -> np.ndarray:
        """The cell whose center is nearest to each point."""
        return _nearest(points, self.centers)

    def floors(self, points: np.ndarray) -> np.ndarray:
        """A lower bound on the distance from each point to each cell, shape (points, cells)."""
        homes, along = self.homes(points), points.astype(float) @ self.centers.T
        along -= along[np.arange(len(homes)), homes, None]
        along /= self.gaps[homes]
        return np.subtract(self.walls[homes], along, out=along)

    def around(self, points: np.ndarray, count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The points of each home, and `count` places in `order`, from the cells nearest to it."""
        places = np.arange(len(self.order))
        for home, askers in _grouped(self.homes(points)):
            cells = np.argsort(self.gaps[home])
            enough = cells[: np.searchsorted(self.sizes[cells].cumsum(), count) + 1]
            yield askers, np.concatenate([places[self.spans[cell]] for cell in enough])[:count]

    def within(self, points: np.ndarray, reach: np.ndarray) -> Iterator[tuple[np.ndarray, slice]]:
        """For each cell, the points that may have some of it within their reach, and its span."""
        may_reach = self.floors(points) <= reach[:, None]
        for column, span in zip(may_reach.T.copy(), self.spans, strict=True):
            if len(askers := column.nonzero()[0]):
                yield askers, span


def _centers(points: np.ndarray, count: int) -> np.ndarray:
    """Start from random points, and twice move each to the mean of those nearest it: k-means."""
    sample = points[np.random.default_rng(0).integers(len(points), size=16 * count)]
    centers = sample[:count]
    with one_blas_thread():
        for _ in range(2):
            belongs = (_nearest(sample, centers) == np.arange(count)[:, None]).astype(np.float32)
            centers = (belongs @ sample + centers) / (belongs.sum(axis=1, keepdims=True) + 1)
    return centers


def _nearest(points: np.ndarray, centers: np.ndarray) -> np.ndarray:
    closeness = points @ centers.T
    closeness -= np.vecdot(centers, centers) / 2
    return closeness.argmax(axis=1)


def _grouped(homes: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each home that occurs, with the places where it does."""
    sizes = np.bincount(homes)
    used = np.flatnonzero(sizes)
    return zip(used, np.split(np.argsort(homes), sizes[used].cumsum()[:-1]), strict=True)
