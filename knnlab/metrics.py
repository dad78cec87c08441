"""What "near" means for rows of numbers. Every distance is measured in float64."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

type Neighbors = tuple[np.ndarray, np.ndarray]  # distances and row numbers, both (queries, k)
type Search = Callable[[np.ndarray, int], Neighbors]  # from queries and k to their neighbors
NUMBER_TYPES = (Real, np.bool_)


class Metric(ABC):
    """A distance. Call one on two rows, or pass it as `metric=`. A subclass needs `between`."""

    exact = True  # False if `own_search` may miss a neighbor
    thread_safe = True

    def __call__(self, a: ArrayLike, b: ArrayLike) -> float:
        first, second = self.prepare(np.stack([np.ravel(a), np.ravel(b)]).astype(float))
        return float(self.between(first[None], second[None])[0])

    def prepare(self, rows: np.ndarray) -> np.ndarray:
        """Check the rows, and put them in the form that the methods below take."""
        return rows

    @abstractmethod
    def between(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The distance from the first query to the first row, the second to the second, ..."""

    def pairwise(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The distance from every query to every row, shape (queries, rows)."""
        return np.array([self.between(np.broadcast_to(one, rows.shape), rows) for one in queries])

    def euclidean_reach(self, distances: np.ndarray, n_features: int) -> np.ndarray:
        """How far apart in a straight line rows at these distances can be. The filter asks."""
        return distances

    def own_search(self, rows: np.ndarray) -> Search | None:
        """A search of these training rows that suits this metric, if it has one."""
        return None


@dataclass(frozen=True)
class Minkowski(Metric):
    """The p-th root of the summed p-th powers of the differences, for any p of 1 or more.

    p=1 is the Manhattan distance, p=2 the Euclidean, and p=inf the Chebyshev.

    >>> [Minkowski(p)([0, 0], [3, 4]) for p in (1, 2, 1000)]
    [7.0, 5.0, 4.0]
    """

    p: float

    def __post_init__(self) -> None:
        if not isinstance(self.p, Real) or not self.p >= 1:
            raise ValueError(
                f"Minkowski needs a number p of 1 or more, not {self.p!r}: below 1, a detour "
                "would be shorter than the direct way."
            )

    def between(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        if self.p == 2:
            return np.sqrt(squared_distances(queries, rows))
        gaps = np.abs(np.subtract(queries, rows, dtype=float))
        # As shares of the widest gap, the powers stay between 0 and 1 however large p is.
        widest = gaps.max(axis=1)
        shares = gaps / np.where(widest > 0, widest, 1)[:, None]
        return widest * np.linalg.norm(shares, ord=self.p, axis=1)

    def pairwise(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        if self.p == 2:  # NumPy takes square roots several times as fast as SciPy
            squares = cdist(queries, rows, "sqeuclidean")
            return np.sqrt(squares, out=squares)
        if self.powers_fit(queries) and self.powers_fit(rows):
            return cdist(queries, rows, "minkowski", p=self.p)
        return super().pairwise(queries, rows)

    def euclidean_reach(self, distances: np.ndarray, n_features: int) -> np.ndarray:
        # Past p=2, the straight line is at its longest when every feature differs by as much.
        return distances * n_features ** max(0, 1 / 2 - 1 / self.p)

    def powers_fit(self, rows: np.ndarray) -> bool:
        """Whether float64 holds the p-th power of any gap between such values, as SciPy needs."""
        if self.p in (1, 2, np.inf):
            return True
        sizes = np.abs(rows, dtype=float)
        widest = 2 * sizes.max(initial=1)
        narrowest = np.spacing(sizes.min(initial=1, where=sizes > 0))
        return bool(self.p * np.log10(max(widest, 1 / narrowest)) < 290)


@dataclass(frozen=True)
class Cosine(Metric):
    """One minus the cosine of the angle between rows. A row of zeros is at 1 from every row."""

    def prepare(self, rows: np.ndarray) -> np.ndarray:
        largest = np.maximum(rows.max(axis=1), -rows.min(axis=1).astype(float))
        unit = rows / np.where(largest > 0, largest, 1)[:, None]  # so that no square underflows
        unit /= np.maximum(np.sqrt(np.vecdot(unit, unit)), 1)[:, None]
        return unit

    def between(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        both_point = queries.any(axis=1) & rows.any(axis=1)
        return self._from_chords(squared_distances(queries, rows), both_point)

    def pairwise(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        both_point = np.outer(queries.any(axis=1), rows.any(axis=1))
        return self._from_chords(cdist(queries, rows, "sqeuclidean"), both_point)

    def euclidean_reach(self, distances: np.ndarray, n_features: int) -> np.ndarray:
        return np.sqrt(2 * distances + self._ROUNDING)

    _ROUNDING = 1e-29  # the most that rounding leaves of the squared chord between parallel rows

    def _from_chords(self, squares: np.ndarray, both_point: ArrayLike) -> np.ndarray:
        # For unit rows, half the squared chord is 1 - cosine, and keeps its digits at small angles.
        return np.where(both_point, squares / 2 * (squares > self._ROUNDING), 1.0)


@dataclass(frozen=True)
class Hamming(Metric):
    """The share of features in which two rows differ."""

    def between(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return (queries != rows).mean(axis=1)

    def pairwise(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return cdist(queries, rows, "hamming")


@dataclass(frozen=True)
class FunctionMetric(Metric):
    """The learner's own function of a query and a training row."""

    function: Callable[[np.ndarray, np.ndarray], float]
    thread_safe = False

    def between(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        pairs = zip(queries, rows, strict=True)
        return np.array([self.pairwise(query[None], row[None]).item() for query, row in pairs])

    def pairwise(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        # The function gets float copies: uint8 would wrap around, and the rows are not its to edit.
        # Refilling the same copies for each query is quicker than making new ones.
        first, second = np.empty((2, *rows.shape))
        firsts, seconds, table = list(first), list(second), np.empty((len(queries), len(rows)))
        for query, line in zip(queries, table, strict=True):
            first[:], second[:] = query, rows
            answers = list(map(self.function, firsts, seconds, strict=True))
            if not all(issubclass(kind, NUMBER_TYPES) for kind in set(map(type, answers))):
                _refuse(next(answer for answer in answers if not isinstance(answer, NUMBER_TYPES)))
            line[:] = answers
        if len(wrong := table[~(np.isfinite(table) & (table >= 0))]):
            _refuse(wrong.item(0))
        return table


def _refuse(answer: Any) -> None:
    raise ValueError(
        f"A metric must return one finite number, 0 or more. Yours returned {answer!r}."
    )


type MetricLike = str | Callable[[Any, Any], float]
EUCLIDEAN = Minkowski(2)
NAMED: dict[str, Metric] = {
    "euclidean": EUCLIDEAN,
    "manhattan": Minkowski(1),
    "chebyshev": Minkowski(np.inf),
    "cosine": Cosine(),
    "hamming": Hamming(),
}


def as_metric(metric: MetricLike) -> Metric:
    """The Metric that a `metric=` argument stands for."""
    if isinstance(metric, Metric):
        return metric
    if isinstance(metric, str) and metric in NAMED:
        return NAMED[metric]
    if callable(metric) and not isinstance(metric, type):
        return FunctionMetric(metric)
    raise ValueError(
        f"metric must be one of {', '.join(map(repr, NAMED))}, an object such as Minkowski(3), "
        f"or a function of two rows, not {metric!r}."
    )


def squared_distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The sum of squared differences along the last axis."""
    if a.dtype == b.dtype == np.uint8:  # pixels, which would wrap around below zero
        sizes = np.maximum(a, b)
        sizes -= np.minimum(a, b)
        narrow = sizes.astype(np.float32)
        sums = np.vecdot(narrow, narrow)
        if sums.max(initial=0) < 2**24:  # float32 adds whole numbers without rounding up to here
            return sums.astype(float)
    gaps = np.subtract(a, b, dtype=float)
    return np.vecdot(gaps, gaps)
