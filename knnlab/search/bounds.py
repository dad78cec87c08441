"""Find the (query, row) pairs whose lower bound is small.

The bounds are far too many to keep, so they are made a tile at a time and the small ones noted,
as Pairs that hold a bound in the place of each distance.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from knnlab.blocks import blocks
from knnlab.search.cells import Cells
from knnlab.search.sketch import Sketcher
from knnlab.search.table import Table, where
from knnlab.search.ties import Pairs

TILE_SIZE = 2**19  # bounds made at once: few enough to stay in the processor's cache
MOST_NOTED = 2**22  # pairs that a thread may hold
NOTING_COST = 1500  # of one pair, in steps of the matrix product
CELL_AXES = 32  # the later axes hardly tell one cell from another
CELL_ROWS = 20_000  # fewer make too few cells to rule out many
CELL_PAIRS = 2**17  # of a block's queries and one cell's rows: fewer make a slow product


class Crowded(Exception):
    """The bounds rule out so few rows that this block of queries would fill the memory."""


class Bounds:
    """The training rows' sketches. Its methods take queries as `sketcher.of_queries` gives them."""

    def __init__(self, rows: np.ndarray, many_queries: bool) -> None:
        # Cells take time to make. They shorten the product, which can then afford longer sketches.
        with_cells = many_queries and len(rows) >= CELL_ROWS
        self.sketcher = Sketcher(rows, effort=4 if with_cells else 1)
        self.sketches, self.order = self.sketcher.of_rows(rows), np.arange(len(rows))
        self.cells: Cells | None = None
        if with_cells and self.sketcher.axes is not None:  # or all rows lie about equally far
            self.cells = Cells(self._points(self.sketches), self._doubts(self.sketches))
            self.order = self.cells.order
            self.sketches = self.sketches.take(self.order, axis=0)
            self.outlines = self.sketcher.outlines(self.sketches)
        # The first of these are a fair sample, even of rows that were stored in sorted order.
        self._shuffled = np.random.default_rng(0).permutation(len(rows))

    def cells_for(self, n_queries: int) -> Cells | None:
        """The cells, if so many queries are quicker through them than through all the rows."""
        pays = self.cells and n_queries * self.cells.sizes.mean() >= CELL_PAIRS
        return self.cells if pays else None

    def query_points(self, queries: np.ndarray) -> np.ndarray:
        """Where the queries lie among the cells."""
        return self._points(queries) / -2

    def promising(self, queries: np.ndarray, count: int) -> np.ndarray:
        """For each query, `count` rows with small bounds: from around its home, or a sample."""
        # Looking at more rows costs more, but lowers the cutoff, which leaves fewer pairs to note.
        n_seen = math.isqrt(len(self.order) * count * NOTING_COST // (queries.shape[1] + 40))
        n_seen = max(n_seen, count)
        visits: Iterable = [(np.arange(len(queries)), self._shuffled[:n_seen])]
        if cells := self.cells_for(len(queries)):
            visits = cells.around(self.query_points(queries), max(n_seen // 2, count))
        chosen = np.empty((len(queries), count), np.intp)
        for askers, places in visits:
            bounds = queries[askers] @ self.sketches.take(places, axis=0).T
            chosen[askers] = places[Table(bounds, count).smallest()]
        return self.order[chosen]

    def under(self, queries: np.ndarray, limits: np.ndarray) -> Pairs:
        """The pairs whose bound is at most their query's limit, with those bounds."""
        # With the limit taken off inside the product, only the sign of each entry needs a look.
        lowered = queries.copy()
        lowered[:, -1] -= limits * (1 + self.sketcher.rounding)
        nothing = np.empty(0, np.intp)  # as perhaps no query needs any cell
        noted, n_noted = [Pairs(nothing, nothing, limits[nothing])], 0
        for askers, span in self._tiles(lowered, limits):
            some = lowered if len(askers) == len(queries) else lowered.take(askers, axis=0)
            tile = some @ self.sketches[span].T
            lines, places = where(tile <= 0)
            noted.append(Pairs(askers[lines], places + span.start, tile[lines, places]))
            n_noted += len(lines)
            if n_noted > MOST_NOTED and len(queries) > 1:
                raise Crowded
        askers, places, shortfalls = Pairs.join(*noted)
        return Pairs(askers, self.order[places], shortfalls + limits[askers])

    def _tiles(self, lowered: np.ndarray, limits: np.ndarray) -> Iterator[tuple[np.ndarray, slice]]:
        """Which queries meet which rows: all of them, or each cell and the queries that need it."""
        if not (cells := self.cells_for(len(lowered))):
            # The product is quickest when a tile is not much narrower than a sketch is long.
            width = max(TILE_SIZE // len(lowered), 2 * lowered.shape[1])
            yield from ((np.arange(len(lowered)), span) for span in blocks(len(self.order), width))
            return
        reach = np.sqrt(limits) + self._doubts(lowered) / 2
        outlines = self.sketcher.outlines(lowered, sign=-1)
        for askers, span in cells.within(self.query_points(lowered), reach):
            rough = self.outlines[span] @ outlines.take(askers, axis=0).T
            if len(askers := askers[rough.min(axis=0) <= 0]):
                yield askers, span

    def _points(self, sketches: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(sketches[:, :-3][:, :CELL_AXES])

    def _doubts(self, sketches: np.ndarray) -> np.ndarray:
        """How far rounding can have moved each sketch."""
        return self.sketcher.rounding * np.sqrt(np.vecdot(sketches[:, :-2], sketches[:, :-2]))
