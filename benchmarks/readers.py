"""The file readers beside `pandas.read_csv`, which is told the form that they have to find."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.harness import Case
from knnlab import read_images, read_table


def saved(X: np.ndarray, y: np.ndarray, number_format: str) -> tuple:
    """A CSV with the label first, and its folder, which lasts as long as someone holds it."""
    folder = tempfile.TemporaryDirectory()
    names = ",".join(["label", *(f"x{n}" for n in range(X.shape[1]))])
    table = np.column_stack([y, X])
    np.savetxt(Path(folder.name, "data.csv"), table, number_format, ",", header=names, comments="")
    return (folder,)


def labels_by(read: Callable, folder: tempfile.TemporaryDirectory) -> Callable[[], np.ndarray]:
    return lambda: np.asarray(read(Path(folder.name, "data.csv")))


def case(name: str, target: float | None, load: Callable, read: Callable) -> Case:
    pandas = partial(labels_by, lambda path: pd.read_csv(path)["label"])
    ours = partial(labels_by, lambda path: read(path)[1])
    return Case(name, target, load, ours, {"pandas.read_csv": pandas})


def table(n_rows: int, n_features: int) -> tuple:
    return saved(*data.planted(n_rows, n_features), "%.6g")


by_label = partial(read_table, target="label")
CASES = [
    case("read_images, MNIST as CSV", 0.77, lambda: saved(*data.mnist()[:2], "%d"), read_images),
    case("read_table, 60,000 × 40", 0.77, partial(table, 60_000, 40), by_label),
    case("read_table, 150 × 4", None, partial(table, 150, 4), by_label),
]
