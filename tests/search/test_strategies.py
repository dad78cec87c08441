"""Every strategy gives the neighbors of scratch.py, on any data and in blocks of any size."""

import gc
import weakref

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab import Minkowski, nearest_neighbors
from knnlab.metrics import EUCLIDEAN, NAMED
from knnlab.search import bounds, boxes, brute, direct, filtered, sketch, tree
from knnlab.search.table import Table
from tests.awkward import KINDS, make, plain_neighbors, plain_ranking

STRATEGIES = {
    "brute": lambda rows, queries, k: brute.brute_search(rows, EUCLIDEAN, queries, k),
    "tree": lambda rows, queries, k: tree.TreeSearch(rows, EUCLIDEAN)(queries, k),
    "filter": lambda rows, queries, k: filtered.FilteredSearch(rows, EUCLIDEAN)(queries, k),
    "direct": lambda rows, queries, k: direct.direct_search(rows, EUCLIDEAN, queries, k),
    "door": nearest_neighbors,
}


@pytest.fixture(params=["whole", "small blocks"])
def block_sizes(request, monkeypatch):
    if request.param == "small blocks":
        for module, name, value in [
            (brute, "TABLE_SIZE", 2000),
            (brute, "TILE_SIZE", 100),
            (direct, "TILE_SIZE", 100),
            (tree, "BLOCK_SIZE", 8),
            (filtered, "BLOCK_SIZE", 11),
            (filtered, "FEW_ROWS", 0),
            (bounds, "TILE_SIZE", 300),
            (bounds, "MOST_NOTED", 500),
        ]:
            monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("n_rows", "n_features", "k"), [(1, 1, 1), (20, 2, 20), (300, 3, 7), (250, 9, 1), (500, 2, 3)]
)
def test_strategies_agree_with_scratch(kind, n_rows, n_features, k, block_sizes):
    data = make(kind, n_rows + 30, n_features, seed=n_rows)
    rows, queries = data[:n_rows], data[-40:]
    expected = plain_neighbors(rows, queries, k)
    lengths = np.take_along_axis(cdist(queries, rows), np.array(expected), axis=1)
    for name, search in STRATEGIES.items():
        distances, found = search(rows, queries, k)
        assert found.tolist() == expected, name
        np.testing.assert_allclose(distances, lengths, rtol=1e-13)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("n_rows", "n_features", "k"), [(1, 1, 1), (255, 1, 9), (10, 2, 10), (99, 2, 1), (255, 3, 4)]
)
def test_boxes_agree_with_the_plain_rule(kind, n_rows, n_features, k, monkeypatch):
    monkeypatch.setattr(boxes, "BOX_SIZE", 2)
    monkeypatch.setattr(boxes, "TABLE_SIZE", 2000)
    data = make(kind, n_rows + 200, n_features)
    rows, queries = data[:n_rows], data[-201:]
    table = cdist(queries, rows)
    distances, found = boxes.box_search(rows, queries, k)
    assert found.tolist() == plain_ranking(table, k)
    np.testing.assert_allclose(distances, np.take_along_axis(table, found, axis=1), rtol=1e-13)


@pytest.mark.parametrize("k", [1, 4, 15])
def test_a_map_of_decisions_keeps_the_tie_rule(k):
    rows = make("tenths", 120, 2)
    grid = np.mgrid[-0.1:0.4:101j, -0.1:0.4:101j].reshape(2, -1).T
    found = nearest_neighbors(rows, grid, k)[1]
    assert found[::10].tolist() == plain_ranking(cdist(grid[::10], rows), k)


@pytest.mark.parametrize("kind", KINDS)
def test_the_filter_is_exact_on_few_axes_however_poor(kind, monkeypatch):
    monkeypatch.setattr(sketch, "SAMPLE_SIZE", 100)
    monkeypatch.setattr(sketch, "MEASURING_COST", 0)
    monkeypatch.setattr(filtered, "FEW_ROWS", 0)
    data = make(kind, 420, 60)
    search = filtered.FilteredSearch(data[:400], EUCLIDEAN)
    assert search.bounds.sketcher.axes.shape == (60, 16)
    assert search(data[390:], 4)[1].tolist() == plain_ranking(cdist(data[390:], data[:400]), 4)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n_axes", [None, 16])
def test_no_bound_is_past_the_limit_of_its_own_distance(kind, n_axes, monkeypatch):
    if n_axes:
        monkeypatch.setattr(sketch, "SAMPLE_SIZE", 100)
        monkeypatch.setattr(sketch, "MEASURING_COST", 0)
    rows = make(kind, 300, 10).repeat(
        6, axis=1
    )  # of low rank, so the bounds are as tight as can be
    queries = np.vstack([rows[:40], rows[:2] * 1e8, np.full((1, 60), 1e149)])
    sketcher = sketch.Sketcher(rows)
    products = sketcher.of_queries(queries) @ sketcher.of_rows(rows).T
    limits = sketcher.limits(cdist(queries, rows))
    assert (products <= limits).all()
    assert (sketcher.product(sketcher.of_queries(queries), rows) <= limits).all()


@pytest.mark.parametrize("step", [0, 1e-16, 1e-13, 4e-12, 9.9e-12, 1.01e-11, 3e-11])
@pytest.mark.parametrize("k", [1, 2, 9, 40])
def test_sorting_by_bits_keeps_the_tie_rule_however_close_the_distances(step, k):
    random = np.random.default_rng(k)
    sizes = random.choice([0.0, -0.0, 0.3, 1 - 1e-11, 2, 7], (200, 40), p=[0.02, 0.02, *[0.24] * 4])
    sizes[100:] *= random.integers(1, 6, size=(100, 40))  # these lines have shorter runs of ties
    table = sizes * (1 + step * random.integers(4, size=sizes.shape))
    assert brute.least_k(table, k)[1].tolist() == plain_ranking(table, k)


@pytest.mark.parametrize("kind", ["noise", "tenths", "duplicates", "pixels", "offset"])
@pytest.mark.parametrize("n_features", [2, 12])
@pytest.mark.parametrize("metric", [*NAMED.values(), *map(Minkowski, [1.5, 3, 400])], ids=str)
def test_large_jobs_agree_with_the_plain_rule_in_every_metric(kind, n_features, metric):
    data = make(kind, 1300, n_features)
    rows, queries = data[:1200], data[1190:]
    table = metric.pairwise(metric.prepare(queries[::8]), metric.prepare(rows))
    assert nearest_neighbors(rows, queries, 5, metric)[1][::8].tolist() == plain_ranking(table, 5)


@pytest.mark.parametrize("kind", ["noise", "tenths", "duplicates", "constant"])
@pytest.mark.parametrize("n_rows", [6, 1100])
def test_leave_one_out_leaves_out_only_the_row_itself(kind, n_rows):
    rows = make(kind, n_rows, 3)
    table = cdist(rows, rows)
    np.fill_diagonal(table, np.inf)
    some = slice(None, None, n_rows // 30 + 1)
    assert nearest_neighbors(rows, None, 5)[1][some].tolist() == plain_ranking(table[some], 5)


@pytest.mark.parametrize("n_rows", [1, 7, 100, 1009])
def test_the_table_finds_exactly_the_entries_under_a_limit(n_rows):
    entries = np.random.default_rng(n_rows).random((20, n_rows))
    table, limits = Table(entries, 3), np.linspace(0, 1, 20)
    expected = np.argwhere(entries <= limits[:, None]).tolist()
    assert sorted(np.column_stack(table.at_most(limits)).tolist()) == expected
    for line, rows in zip(entries, table.smallest(), strict=True):
        assert line.argmin() in rows
        assert len(set(rows)) == min(3, n_rows)


def test_a_search_frees_its_sketches_without_waiting_for_the_garbage_collector():
    rows = make("noise", 300, 9)
    search = filtered.FilteredSearch(rows, EUCLIDEAN)
    sketches = weakref.ref(search.bounds.sketches)
    gc.disable()
    try:
        search(rows[:5], 3)
        del search
        assert sketches() is None
    finally:
        gc.enable()
