"""A fast, exact k-nearest neighbors package, written to be read. Begin with `scratch.py`."""

from knnlab.datasets import load_mnist, read_images, read_table
from knnlab.deformable import Deformable
from knnlab.deskewing import deskew
from knnlab.estimators import KNNClassifier, KNNRegressor
from knnlab.images import SlidingWindow
from knnlab.metrics import Minkowski
from knnlab.progress import show_progress
from knnlab.search import nearest_neighbors
from knnlab.selection import (
    backward_elimination,
    bidirectional_selection,
    default_rate,
    forward_selection,
    resampled_selection,
)
from knnlab.tuning import tune_k

__all__ = [
    "Deformable",
    "KNNClassifier",
    "KNNRegressor",
    "Minkowski",
    "SlidingWindow",
    "backward_elimination",
    "bidirectional_selection",
    "default_rate",
    "deskew",
    "forward_selection",
    "load_mnist",
    "nearest_neighbors",
    "read_images",
    "read_table",
    "resampled_selection",
    "show_progress",
    "tune_k",
]
