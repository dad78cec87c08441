"""Lesson 7's short versions of the ideas in `knnlab.search`, which count the work that they do.

They take arrays of floats, and leave out input checks, threads, blocks and the rule for near-ties.

product.py     every squared distance from one matrix product
tree.py        a k-d tree
filtering.py   filter and refine
timing.py      a stopwatch for searches
"""
