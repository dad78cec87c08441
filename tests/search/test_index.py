"""Traps for KNN libraries, and bad input."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from knnlab import Minkowski, SlidingWindow, nearest_neighbors
from knnlab.metrics import NAMED


@pytest.mark.parametrize("batch", [1, 7, 200_000])
def test_a_large_offset_loses_no_digits(batch):
    distances, rows = nearest_neighbors([[1.7e9], [1.7e9 + 3]], np.full((batch, 1), 1.7e9 + 2), 1)
    assert (set(distances.flat), set(rows.flat)) == ({1}, {1})


@pytest.mark.parametrize(
    "metric", ["euclidean", "manhattan", Minkowski(3), lambda a, b: abs(a - b).sum()]
)
def test_uint8_does_not_wrap_around(metric):
    distances, rows = nearest_neighbors(np.uint8([[16], [3]]), np.uint8([[0]]), 1, metric)
    assert (distances.item(), rows.item()) == (pytest.approx(3), 1)


def test_a_tie_hidden_by_rounding_goes_to_the_first_row():
    assert nearest_neighbors([[0.1], [0.3]], [[0.2]], 1)[1].item() == 0


def test_the_order_of_columns_does_not_matter():
    rows = np.random.default_rng(0).integers(3, size=(200, 3))
    assert (nearest_neighbors(rows)[1] == nearest_neighbors(rows[:, ::-1])[1]).all()


def test_a_duplicate_is_a_neighbor_in_leave_one_out():
    assert nearest_neighbors([[0], [0], [5]], None, 1)[1].tolist() == [[1], [0], [0]]


@pytest.mark.parametrize("metric", [*NAMED, Minkowski(3), SlidingWindow((2, 2)), lambda a, b: 0])
def test_too_large_a_k_names_both_numbers(metric):
    with pytest.raises(ValueError, match="is 5, but there are only 3"):
        nearest_neighbors(np.eye(3, 4), np.eye(1, 4), 5, metric)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ([[0, 1], [2, np.nan]], [[0, 0]], 1),
            r"X_train has a missing value \(NaN\) at row 1, column 1.*Imputer",
        ),
        (([[0, 1]], [[-np.inf, 0]], 1), "X_query has infinity at row 0, column 0.*Drop"),
        ((np.float32([[np.inf]]), [[0]], 1), "infinity at row 0"),
        (([[1e200]], [[0]], 1), "1e\\+200 at row 0.*rescale"),
        (
            (pd.DataFrame({"a": [1, None], "b": [True, False]}).convert_dtypes(), None, 1),
            "NaN. at row 1",
        ),
        (
            (pd.DataFrame({"a": [1, 2], "color": ["red", "blue"]}), None, 1),
            "'color' of X_train holds text",
        ),
        ((pd.DataFrame({"a": [1], "b": [2]}), pd.DataFrame({"b": [2], "a": [1]}), 1), "same order"),
        (([[0, 1]], [[0]], 1), "queries have 1 features, but the training rows have 2"),
        (([[0], [1]], None, 2), "each has 1 others"),
        (([0, 1], None, 1), "Expected 2D array"),
        (([[0]], [[0]], 0), "whole number, 1 or more, not 0"),
        (([[0]], [[0]], 1.0), "whole number"),
        (([[0]], [[0]], 1, "taxicab"), "'manhattan'.*not 'taxicab'"),
        (([[0]], [[0]], 1, Minkowski), "an object such as Minkowski"),
        (([[0]], [[1]], 1, lambda a, b: a - b), "one finite number"),
        (([[0]], [[1]], 1, lambda a, b: -1), "0 or more. Yours returned -1"),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        nearest_neighbors(*arguments)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_no_whole_table_of_distances_is_held(metric, monkeypatch):
    monkeypatch.setattr("knnlab.blocks.n_threads", lambda: 2)
    rows = np.random.default_rng(0).normal(size=(8000, 14))
    tracemalloc.start()
    nearest_neighbors(rows, None, 3, metric)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8000 * 8000 * 4 / 3
