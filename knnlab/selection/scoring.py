"""Score all the candidates of one level at once, by filter and refine.

The candidates differ from the present subset by one feature, so one lower bound, the floor, serves
them all. Only pairs whose floor is under the cutoff are measured, and those afresh: subtracting a
feature from a running total would lose digits.
"""

import math

import numpy as np

from knnlab.blocks import blocks, map_blocks
from knnlab.metrics import EUCLIDEAN
from knnlab.scratch import TIE
from knnlab.search import Index
from knnlab.search.table import Table, where
from knnlab.search.ties import Pairs, first_k_of_pairs
from knnlab.selection.floors import Floors
from knnlab.voting import Poll

TABLE_SIZE = 2**20  # floors that a thread holds at once
LEAST_BLOCK, MOST_BLOCK = 16, 256  # rows whose floors are made at once
CHUNK_SIZE = 2**16  # values measured at once: few enough to stay in the processor's cache
THREAD_ROWS = 20_000  # searching this many rows, over all candidates, is worth a thread
TREE_ROWS = 100  # with each tripling of the rows past this, a tree pays at one more feature


class Scorer:
    """Leave-one-out accuracy of subsets of the columns of `rows`."""

    def __init__(self, rows: np.ndarray, codes: np.ndarray, k: int) -> None:
        self.rows, self.codes, self.k = rows, codes, k
        self.n_measured = 0  # pairs of rows, counted once for each candidate

    def accuracy(self, columns: list[int]) -> float:
        """The accuracy of one subset."""
        _, neighbors = Index(self.rows[:, columns], EUCLIDEAN).search(None, self.k)
        return float(np.mean(self._vote(neighbors) == self.codes))

    def after_each(self, action: str, subset: list[int], candidates: list[int]) -> np.ndarray:
        """The accuracy of the subset after each candidate is added to it, or dropped from it."""
        subsets = [sorted(set(subset) ^ {candidate}) for candidate in candidates]
        if len(subsets[0]) <= max(1, math.log(len(self.rows) / TREE_ROWS, 3)):
            return self._one_by_one(subsets)
        return self._all_at_once(subsets, Floors(self.rows[:, subset], dropping=action == "drop"))

    def _one_by_one(self, subsets: list[list[int]]) -> np.ndarray:
        """With very few features, floors rule out little, and a search for each does better."""
        self.n_measured += len(subsets) * len(self.rows) ** 2  # what a tree skips is not known

        def score(block: slice) -> list[float]:
            return [self.accuracy(subset) for subset in subsets[block]]

        return np.concatenate(map_blocks(score, len(subsets), THREAD_ROWS // len(self.rows)))

    def _all_at_once(self, subsets: list[list[int]], floors: Floors) -> np.ndarray:
        n_rows, n_features = self.rows.shape
        members = np.zeros((n_features, len(subsets)))  # 1 where a subset holds a feature
        members[np.transpose(subsets), np.arange(len(subsets))] = 1
        used = members.any(axis=1)
        rows, members = np.ascontiguousarray(self.rows[:, used]), members[used]

        def count_right(block: slice) -> tuple[np.ndarray, int]:
            neighbors, n_pairs = _neighbors(rows, members, floors, block, self.k)
            answers = self._vote(neighbors).reshape(-1, len(subsets))
            return np.sum(answers == self.codes[block, None], axis=0), n_pairs

        size = max(LEAST_BLOCK, min(TABLE_SIZE // n_rows, MOST_BLOCK))
        right, n_pairs = zip(*map_blocks(count_right, n_rows, size), strict=True)
        self.n_measured += sum(n_pairs) * len(subsets)
        return np.sum(right, axis=0) / n_rows

    def _vote(self, neighbors: np.ndarray) -> np.ndarray:
        if self.k == 1:
            return self.codes[neighbors[:, 0]]
        poll = Poll(self.codes[neighbors], np.ones(neighbors.shape), self.codes.max() + 1)
        return poll.hear(self.k).winners()


def _neighbors(
    rows: np.ndarray, members: np.ndarray, floors: Floors, block: slice, k: int
) -> tuple[np.ndarray, int]:
    """The neighbors of each of the block's rows in each subset, and how many pairs it took."""
    queries, n_subsets = rows[block], members.shape[1]

    def measure(askers: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Squared distances, shape (pairs, subsets)."""
        gaps = rows.take(others, axis=0)
        gaps -= queries.take(askers, axis=0)
        return np.square(gaps, out=gaps) @ members

    # The rows with the lowest floors give each query a cutoff in each subset. The smaller the
    # subset, the less a floor says, and the more rows it takes to find a low cutoff.
    n_spare = 3 * math.isqrt(len(rows)) // int(members[:, 0].sum())
    table = Table(floors.of(block), n_wanted=min(2 * k + 2 + n_spare, len(rows) - 1))
    promising = table.smallest().T
    squares = measure(np.tile(np.arange(len(queries)), len(promising)), promising.ravel())
    squares = squares.reshape(*promising.shape, n_subsets)
    kth = squares.min(axis=0) if k == 1 else np.partition(squares, k - 1, axis=0)[k - 1]
    cutoffs = kth * TIE**2

    # A row is ruled out only if its floor is past all of the query's cutoffs.
    askers, others = table.at_most(floors.limits(cutoffs.max(axis=1)))
    found = []
    for chunk in blocks(len(askers), CHUNK_SIZE // rows.shape[1]):
        squares = measure(askers[chunk], others[chunk])
        pair, subset = where(squares <= cutoffs.take(askers[chunk], axis=0))
        question = askers[chunk][pair] * n_subsets + subset  # a number for each query and subset
        found.append(Pairs(question, others[chunk][pair], np.sqrt(squares[pair, subset])))
    _, neighbors = first_k_of_pairs(Pairs.join(*found), cutoffs.size, k)
    return neighbors, len(askers) + promising.size
