"""A distance that forgives small shifts: the sliding window."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from knnlab.metrics import EUCLIDEAN, Metric, Search, squared_distances
from knnlab.search.cells import Cells
from knnlab.search.filtered import FilteredSearch, Measurer, cutoffs_from
from knnlab.search.ties import Pairs
from knnlab.validation import as_images, check_count, check_shape


@dataclass(frozen=True)
class SlidingWindow(Metric):
    """The least Euclidean distance from a query to any small shift of a training image.

    The training image is padded with `radius` zeros on each side, and every window of the original
    shape is tried: nine of them at radius 1. However many are near, the image is one neighbor.

    >>> dot, shifted_dot = [0, 0, 0, 0, 9, 0, 0, 0, 0], [9, 0, 0, 0, 0, 0, 0, 0, 0]
    >>> SlidingWindow(shape=(3, 3), radius=1)(shifted_dot, dot)
    0.0
    """

    shape: tuple[int, int] = (28, 28)
    radius: int = 1

    def __post_init__(self) -> None:
        radius = check_count(self.radius, "radius", least=0)
        vars(self).update(shape=check_shape(self.shape), radius=radius)  # frozen only from here on
        if self.radius > max(self.shape):
            raise ValueError(f"radius {self.radius} slides an image of {self.shape} out of sight.")

    def prepare(self, rows: np.ndarray) -> np.ndarray:
        as_images(rows, self.shape)
        return rows

    def windows(self, rows: np.ndarray) -> np.ndarray:
        """Every window of each padded image, shape (images, top, left, height, width)."""
        (height, width), radius = self.shape, self.radius
        padded = np.zeros((len(rows), height + 2 * radius, width + 2 * radius), rows.dtype)
        padded[:, radius : radius + height, radius : radius + width] = as_images(rows, self.shape)
        return sliding_window_view(padded, (height, width), axis=(1, 2))

    def window_distances(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """From each query to every window of its row, shape (pairs, top, left)."""
        windows, span = self.windows(rows), 2 * self.radius + 1
        squares = [
            squared_distances(queries, windows[:, top, left].reshape(rows.shape))
            for top, left in np.ndindex(span, span)
        ]
        return np.sqrt(np.stack(squares, axis=1)).reshape(-1, span, span)

    def between(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return self.window_distances(queries, rows).min(axis=(1, 2))

    def own_search(self, rows: np.ndarray) -> Search | None:
        has_middle = min(self.shape) > 2 * self.radius
        return _WindowSearch(rows, self) if has_middle else None


class _WindowSearch(FilteredSearch):
    """Every window holds the training image's middle, so bounds on the middle serve them all.

    Sliding the image one way is sliding the query the other, so the training rows are sketched
    once, and it is the query that is cut into views.
    """

    def __init__(self, rows: np.ndarray, metric: SlidingWindow) -> None:
        self.shape, self.radius = metric.shape, metric.radius
        self.windows = metric.windows(rows)
        super().__init__(self._middle(rows, self.radius, self.radius), EUCLIDEAN)

    def by_home(self, queries: np.ndarray, cells: Cells) -> np.ndarray:
        return super().by_home(self._middle(queries, self.radius, self.radius), cells)

    def candidates(self, queries: np.ndarray, k: int) -> Pairs:
        def view(top: int, left: int) -> tuple[np.ndarray, Measurer]:
            facing_middle = self._middle(queries, 2 * self.radius - top, 2 * self.radius - left)
            return facing_middle, Measurer(queries, self.windows[:, top, left], EUCLIDEAN)

        # The unshifted window gives the first cutoffs, and each further window can only lower them.
        middles, measure = view(self.radius, self.radius)
        found = self.near(middles, k, measure)
        cutoffs = cutoffs_from(found, len(queries), k)
        for corner in np.ndindex(self.windows.shape[1:3]):
            if corner != (self.radius, self.radius):
                middles, measure = view(*corner)
                found = _best_window_only(Pairs.join(found, self.within(middles, cutoffs, measure)))
                cutoffs = cutoffs_from(found, len(queries), k)
                found = found.within(cutoffs)
        return found

    def _middle(self, rows: np.ndarray, top: int, left: int) -> np.ndarray:
        height, width = (side - 2 * self.radius for side in self.shape)
        images = as_images(rows, self.shape)
        return images[:, top : top + height, left : left + width].reshape(len(rows), -1)


def _best_window_only(pairs: Pairs) -> Pairs:
    askers, rows, distances = pairs
    order = np.argsort(distances)
    _, firsts = np.unique((askers << 32 | rows)[order], return_index=True)
    return pairs.only(order[firsts])
