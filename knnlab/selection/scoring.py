"""Score all the candidates of one level at once, by filter and refine.

The candidates differ from the present subset by one feature, so one lower bound, the floor, serves
them all. Adding a feature never brings two rows closer, and dropping one takes at most their widest
gap from the squared distance. Only pairs whose floor is under the cutoff are measured, and those
afresh: subtracting a feature from a running total would lose digits.
"""

import math
from collections.abc import Callable

import numpy as np

from knnlab.blocks import blocks, map_blocks
from knnlab.metrics import EUCLIDEAN
from knnlab.scratch import TIE
from knnlab.search import Index
from knnlab.search.table import Table, where
from knnlab.search.ties import first_k_of_pairs, join
from knnlab.voting import Poll

TABLE_SIZE = 2**19  # floors that a thread holds at once
CHUNK_SIZE = 2**16  # values measured at once: few enough to stay in the processor's cache


class Scorer:
    """Leave-one-out accuracy of subsets of the columns of `rows`."""

    def __init__(self, rows: np.ndarray, codes: np.ndarray, k: int) -> None:
        self.rows, self.codes, self.k = rows, codes, k
        self.n_measured = 0  # pairs of rows, counted once for each candidate
        # Floors come from matrix products, which round least on small values about zero.
        centered = rows - np.median(rows, axis=0)
        self._scale = float(np.abs(centered).max()) or 1.0
        self._scaled = centered / self._scale

    def accuracy(self, columns: list[int]) -> float:
        """The accuracy of one subset."""
        _, neighbors = Index(self.rows[:, columns], EUCLIDEAN).search(None, self.k)
        return float(np.mean(self._vote(neighbors) == self.codes))

    def after_each(self, action: str, subset: list[int], candidates: list[int]) -> np.ndarray:
        """The accuracy of the subset after each candidate is added to it, or dropped from it."""
        members = np.zeros((self.rows.shape[1], len(candidates)))  # a column for each new subset
        members[subset] = 1
        members[candidates, range(len(candidates))] = action == "add"
        n_rows = len(self.rows)
        if members[:, 0].sum() <= (2 if n_rows > 1000 else 1):
            # Here floors rule out little, and a tree for each candidate does better. What the
            # trees skip is not known, so all of it counts as measured.
            self.n_measured += len(candidates) * n_rows**2
            subsets = [np.flatnonzero(column).tolist() for column in members.T]
            size = 20_000 // n_rows
            parts = map_blocks(
                lambda b: list(map(self.accuracy, subsets[b])), len(subsets), size, ""
            )
            return np.concatenate(parts)

        used = members.any(axis=1)
        rows, members = np.ascontiguousarray(self.rows[:, used]), members[used]
        floors = _floors(self._scaled[:, subset], dropping=action == "drop")
        size = max(16, min(TABLE_SIZE // n_rows, 256))
        counts = map_blocks(
            lambda block: self._count_right(block, floors(block), rows, members), n_rows, size, ""
        )
        self.n_measured += sum(n_pairs for _, n_pairs in counts) * len(candidates)
        return np.sum([right for right, _ in counts], axis=0) / n_rows

    def _count_right(
        self, block: slice, floors: np.ndarray, rows: np.ndarray, members: np.ndarray
    ) -> tuple[np.ndarray, int]:
        """How many of the block's rows each candidate gets right, and how many pairs it took."""
        n_queries, n_candidates, k = len(floors), members.shape[1], self.k
        own = np.arange(n_queries)
        floors[own, own + block.start] = np.inf  # a row is not its own neighbor

        def measure(askers: np.ndarray, others: np.ndarray) -> np.ndarray:
            gaps = rows.take(askers + block.start, axis=0) - rows.take(others, axis=0)
            return np.square(gaps, out=gaps) @ members

        table = Table(floors, n_wanted=min(2 * k + 6, len(rows) - 1))
        promising = table.smallest()
        squares = measure(np.tile(own, table.n_wanted), promising.T.ravel())
        squares = squares.reshape(table.n_wanted, n_queries, n_candidates)
        kth = squares.min(axis=0) if k == 1 else np.partition(squares, k - 1, axis=0)[k - 1]
        cutoffs = kth * TIE**2

        limits = (np.sqrt(cutoffs.max(axis=1) + 1e-300) / self._scale).clip(max=1e9) ** 2
        askers, others = table.at_most(limits * TIE + 1e-70)
        found = []
        for chunk in blocks(len(askers), CHUNK_SIZE // rows.shape[1]):
            squares = measure(askers[chunk], others[chunk])
            pair, candidate = where(squares <= cutoffs.take(askers[chunk], axis=0))
            question = askers[chunk][pair] * n_candidates + candidate
            found.append((question, others[chunk][pair], np.sqrt(squares[pair, candidate])))
        _, neighbors = first_k_of_pairs(join(found), cutoffs.size, k)
        right = self._vote(neighbors).reshape(cutoffs.shape) == self.codes[block, None]
        return right.sum(axis=0), len(askers) + promising.size

    def _vote(self, neighbors: np.ndarray) -> np.ndarray:
        if self.k == 1:
            return self.codes[neighbors[:, 0]]
        poll = Poll(self.codes[neighbors], np.ones(neighbors.shape), self.codes.max() + 1)
        return poll.hear(self.k).winners()


def _floors(rows: np.ndarray, dropping: bool) -> Callable[[slice], np.ndarray]:
    """From a block to its (block, rows) table of lower bounds on squared distances."""
    squares = _power_sums(rows, 2, shade=-1)
    if not dropping:
        return squares
    # No one squared gap exceeds the square root of the sum of the gaps' fourth powers.
    fourths = _power_sums(rows, 4, shade=+1)

    def floors(block: slice) -> np.ndarray:
        table, widest = squares(block), fourths(block)
        return np.subtract(table, np.sqrt(widest, out=widest), out=table)

    return floors


def _power_sums(rows: np.ndarray, p: int, shade: int) -> Callable[[slice], np.ndarray]:
    """Sums of (a - b)**p over the features, as one matrix product, by the binomial theorem.

    They are shaded down (-1) or up (+1) by more than the product's rounding can come to.
    """
    powers = np.cumprod([rows] * p, axis=0)
    rounding = 2**p * p * (rows.shape[1] + 8) * np.finfo(float).eps
    ends, ones = (
        powers[-1].sum(axis=1) * (1 + shade * rounding) + shade * 1e-300,
        np.ones(len(rows)),
    )
    middles = [(-1) ** i * math.comb(p, i) * powers[p - i - 1] for i in range(1, p)]
    left = np.column_stack([ends, *middles, ones])
    right = np.column_stack([ones, *powers[:-1], ends])
    return lambda block: left[block] @ right.T
