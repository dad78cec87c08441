"""Exact nearest neighbors. Every strategy gives the answer of `knnlab.scratch`.

index.py        the one door
strategies.py   picks one of the next five
brute.py        measures every pair: any metric
tree.py         a k-d tree: few features
boxes.py        few features and rows, and a crowd of queries
filtered.py     filter and refine: many features
direct.py       the same, with nothing built beforehand: few queries
sketch.py       the short rows whose distances are the filter's lower bounds
bounds.py       finds the pairs whose lower bound is small
cells.py        rules out whole groups of rows, before any bound is made
table.py        finds the small entries in a large table
ties.py         puts candidates in order, by the tie rule
batches.py      shares the queries among the cores
repeats.py      sets aside copies of a row that can never be neighbors
"""

from knnlab.search.index import Index, nearest_neighbors

__all__ = ["Index", "nearest_neighbors"]
