"""Sketches: short float32 rows whose distances never exceed those of the rows they stand for.

A sketch holds a row's coordinates along a few perpendicular axes, and then the length of what
those leave out. Two leftovers are at least as far apart as their lengths differ, so the distance
between sketches is a lower bound. Any axes give a true bound; the principal axes, along which the
data varies most, give a tight one.
"""

import numpy as np

from knnlab.blocks import map_blocks, one_blas_thread

SAMPLE_SIZE = 2048  # rows from which the axes are found
AXIS_COUNTS = (16, 32, 48, 64, 80, 96, 128, 160, 192)
OUTLINE_AXES = 37  # with the three other entries, a round 40 for the matrix product
MEASURING_COST = 24  # of one feature of one surviving pair, in steps of the matrix product
FARTHEST = 1e15  # in units of `scale`; the squares of larger values come near float32's limit


class Sketcher:
    """Makes sketches, so that `of_queries(Q) @ of_rows(X).T` bounds the squared distances.

    That product expands |q - x|² as |q|² + |x|² - 2 q·x, in units of `scale`.

    effort: how much a ruled-out row is worth, beside a shorter sketch. At 0, rows stay whole.
    """

    def __init__(self, rows: np.ndarray, effort: float = 1) -> None:
        sample = rows[:: -(-len(rows) // SAMPLE_SIZE)]
        # Rounding grows with the rows' lengths, so they are measured from their middle.
        self.dtype = np.result_type(rows.dtype, np.float32)
        few = np.sort(sample[:: -(-len(sample) // 64)].astype(self.dtype), axis=0)
        self.center = few[len(few) // 2]
        spread = 255 if rows.dtype == np.uint8 else float(rows.max()) - float(rows.min())
        # Only extreme values need scaling to fit float32. A power of two rounds nothing.
        self.scale = 1.0 if 1e-3 < spread < 1e6 else 2.0 ** np.frexp(spread)[1]
        if not 1e-30 < self.scale < 1e30:
            self.dtype = np.dtype(float)
        self.axes: np.ndarray | None = None
        if effort and len(rows) > 2 * SAMPLE_SIZE and rows.shape[1] > 3 * AXIS_COUNTS[0]:
            with one_blas_thread():
                self.axes = _best_axes(self._centered(sample), effort)
        # A float32 sum of n products errs by at most n * eps / 2 of their size. Three such sums
        # make a bound, and each axis adds one more, whose errors add up as the sides of a box do.
        self.rounding = (rows.shape[1] + 8) * float(np.finfo(np.float32).eps)
        if self.axes is not None:
            self.rounding *= 2 + self.axes.shape[1] ** 0.5

    def of_rows(self, rows: np.ndarray) -> np.ndarray:
        """For each training row: its sketch, its squared length, and a 1."""
        n_features = rows.shape[1]
        width = n_features if self.axes is None else self.axes.shape[1] + 1
        sketches = np.empty((len(rows), width + 2), np.float32)

        def fill(block: slice) -> None:
            lines = sketches[block]
            lines[:, :-2], lines[:, -2] = self._sketch(self._centered(rows[block]))
            lines[:, -1] = 1

        map_blocks(fill, len(rows), 2**17 // n_features, "Sketching")
        return sketches

    def of_queries(self, queries: np.ndarray) -> np.ndarray:
        """For each query: its sketch times -2, a 1, and its squared length."""
        with np.errstate(over="ignore"):
            centered = self._centered(queries)
        # Pulling a query in toward the rows brings it no farther from any, so bounds still hold.
        sketches, lengths = self._sketch(centered.clip(-FARTHEST, FARTHEST))
        return np.column_stack([-2 * sketches, np.ones_like(lengths), lengths])

    def outlines(self, sketches: np.ndarray, sign: int = 1) -> np.ndarray:
        """Sketches of the sketches, whose product is quicker, and never larger.

        Those of queries need `sign=-1`, as their sketches point backward.
        """
        first, rest = np.split(sketches[:, :-2], [OUTLINE_AXES], axis=1)
        leftover = np.sqrt(np.vecdot(rest, rest)) * (1 + self.rounding)
        return np.column_stack([first, sign * leftover, sketches[:, -2:]])

    def product(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """`queries @ of_rows(rows).T`, without storing the rows' sketches."""
        sketches, lengths = self._sketch(self._centered(rows))
        return (sketches @ queries[:, :-2].T + lengths[:, None] + queries[:, -1]).T

    def limits(self, cutoffs: np.ndarray) -> np.ndarray:
        """The largest entry of the product that a row within each distance can have."""
        with np.errstate(over="ignore"):
            # The margins cover the step to float32, and squares too small for either type to hold.
            squares = ((cutoffs + 1e-150) / self.scale) ** 2 * (1 + 1e-6) + 1e-30
        return np.minimum(squares, 1e38).astype(np.float32)

    def _centered(self, rows: np.ndarray) -> np.ndarray:
        centered = rows.astype(np.result_type(rows.dtype, self.dtype))
        centered -= self.center
        if self.scale != 1:
            centered /= centered.dtype.type(self.scale)
        return centered.astype(np.float32, copy=False)

    def _sketch(self, centered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Sketches and squared lengths, shaded so that rounding can only lower a bound."""
        lengths = np.vecdot(centered, centered)
        shaded = lengths * (1 - 2 * self.rounding)
        if self.axes is None:
            return centered, shaded
        along = centered @ self.axes
        leftover = np.maximum(lengths * (1 + self.rounding) - np.vecdot(along, along), 0)
        return np.column_stack([along, np.sqrt(leftover)]), shaded


def _best_axes(sample: np.ndarray, effort: float) -> np.ndarray | None:
    """As many principal axes as make a search cheapest, or None if whole rows are cheaper.

    More axes cost more in the matrix product, but leave fewer rows to measure. A trial search
    within the sample finds the balance.
    """
    n_features = sample.shape[1]
    counts = [
        count for count in AXIS_COUNTS if 2 * count < n_features and count <= 96 * effort + 32
    ]
    axes = principal_axes(sample, counts[-1])
    lengths, along = np.vecdot(sample, sample), sample @ axes
    trial, rest = slice(None, 64), slice(64, None)
    squares = lengths[trial, None] + lengths[rest]
    cutoffs = (squares - 2 * sample[trial] @ sample[rest].T).min(axis=1, keepdims=True)

    def cost(count: int) -> float:
        kept = along[:, :count]
        leftover = np.sqrt(np.maximum(lengths - np.vecdot(kept, kept), 0))
        sketches = np.column_stack([kept, leftover])
        surviving = np.mean(squares - 2 * sketches[trial] @ sketches[rest].T <= cutoffs)
        return count + effort * MEASURING_COST * n_features * float(surviving)

    least, count = min((cost(count), count) for count in counts)
    return np.ascontiguousarray(axes[:, :count]) if least < n_features else None


def principal_axes(centered: np.ndarray, count: int) -> np.ndarray:
    """Perpendicular unit columns close to the directions of most spread, the widest first."""
    # Multiplying by the covariance turns any directions toward those. Two turns are near enough,
    # and several times quicker than finding the exact axes.
    axes = centered[np.arange(count) * len(centered) // count].T
    for _ in range(2):
        turned = centered.T @ (centered @ axes)
        axes = np.linalg.qr(turned.astype(float)).Q.astype(centered.dtype)
    return axes
