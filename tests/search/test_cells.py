"""Ruling out whole cells changes no answer, and does rule some out."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab import KNNClassifier, SlidingWindow, load_mnist, nearest_neighbors
from knnlab.metrics import EUCLIDEAN, Metric
from knnlab.search import bounds, cells, filtered, sketch, strategies
from knnlab.search.ties import Pairs, kth_least
from tests.awkward import KINDS, make, plain_ranking


@pytest.fixture
def small_cells(monkeypatch):
    """Cells and short sketches, on data that would be too small for either."""
    for module, name, value in [
        (sketch, "SAMPLE_SIZE", 100),
        (sketch, "MEASURING_COST", 0),
        (sketch, "OUTLINE_AXES", 2),
        (cells, "CELL_SIZE", 10),
        (bounds, "CELL_ROWS", 0),
        (bounds, "CELL_PAIRS", 0),
        (filtered, "FEW_ROWS", 0),
        (filtered, "CELL_BLOCK_SIZE", 16),
    ]:
        monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rank", [1, 3, 60])  # on a line, a wall is as near as a row can be
@pytest.mark.parametrize("k", [1, 7, 400])
def test_the_search_is_exact_with_cells(kind, rank, k, small_cells):
    data = make(kind, 430, rank).repeat(60 // rank, axis=1)
    rows, queries = data[:400], data[390:]
    search = filtered.FilteredSearch(rows, EUCLIDEAN)
    assert search.bounds.cells
    # Not cdist, whose last digit may differ, and decide a distance at the very edge of a tie.
    table = Metric.pairwise(EUCLIDEAN, queries, rows)
    assert search(queries, k)[1].tolist() == plain_ranking(table, k)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rank", [1, 3])
def test_every_row_is_noted_under_the_limit_of_its_own_distance(kind, rank, small_cells):
    rows = make(kind, 300, rank).repeat(60 // rank, axis=1)
    queries = np.vstack([rows[:6], rows[:2] * 1e8, np.full((1, 60), 1e149)])
    made = bounds.Bounds(rows, many_queries=True)
    sketches = made.sketcher.of_queries(queries).repeat(300, axis=0)  # a copy for each row
    limits = made.sketcher.limits(cdist(queries, rows).ravel())
    askers, noted, lower = made.under(sketches, limits)
    own = noted == askers % 300
    assert own.sum() == len(sketches)
    assert (lower[own] <= limits[askers[own]]).all()


def test_cells_list_every_point_once_and_none_is_crowded():
    points = np.random.default_rng(0).normal(size=(9000, 2)).astype(np.float32)
    points[:6000] = 0
    made = cells.Cells(points, np.zeros(9000))
    listed = np.concatenate([made.order[span] for span in made.spans])
    assert sorted(listed) == list(range(9000))
    assert 0 < made.sizes.min() <= made.sizes.max() <= 4 * cells.CELL_SIZE


def test_cells_and_outlines_spare_much_of_the_product_on_digits():
    X_train, X_test, _, _ = load_mnist()
    search = filtered.FilteredSearch(X_train, EUCLIDEAN)
    made, queries = search.bounds, X_test[:1000]
    sketches, cutoffs = made.sketcher.of_queries(queries), search(queries, 3)[0][:, -1]

    def share(visits):
        n_pairs = sum(len(askers) * (span.stop - span.start) for askers, span in visits)
        return n_pairs / len(queries) / len(X_train)

    assert share(made.cells.within(made.query_points(sketches), cutoffs)) < 0.6
    limits = made.sketcher.limits(cutoffs)
    sketches[:, -1] -= limits
    assert share(made._tiles(sketches, limits)) < 0.15


def test_the_sliding_window_is_exact_with_cells(small_cells):
    images, metric = load_mnist()[0][:440], SlidingWindow()
    expected = plain_ranking(metric.pairwise(images[400:], images[:400]), 3)
    assert nearest_neighbors(images[:400], images[400:], 3, metric)[1].tolist() == expected


def test_a_window_may_have_no_row_within_any_cutoff(small_cells, monkeypatch):
    monkeypatch.setattr(sketch, "OUTLINE_AXES", 16)  # so that outlines rule out every cell
    images = load_mnist()[0][:400]
    distances, rows = nearest_neighbors(images, images[:60], 1, SlidingWindow())
    assert not distances.any()
    assert rows.ravel().tolist() == list(range(60))


def test_a_model_answers_alike_before_and_after_many_queries(small_cells, monkeypatch):
    monkeypatch.setattr(strategies, "MANY_QUERIES", 100)
    data = make("pixels", 600, 60)
    model = KNNClassifier().fit(data[:500], np.arange(500) % 2)
    expected = plain_ranking(cdist(data[500:], data[:500]), 5)
    for n in (90, 90, 100, 90):  # directly, by sketches, and twice by cells
        assert model.kneighbors(data[500 : 500 + n])[1].tolist() == expected[:n]


@pytest.mark.parametrize("n_queries", [1, 2, 255, 256])
def test_the_kth_least_is_never_too_low_and_hardly_too_high(n_queries):
    random = np.random.default_rng(n_queries)
    askers = random.integers(n_queries, size=5 * n_queries)
    values = random.choice([-1, 0, 1e-200, 1, 1e150], len(askers)) * random.random(len(askers))
    lines = [np.sort([*values[askers == one].clip(0), *[np.inf] * 3]) for one in range(n_queries)]
    third = np.array([line[2] for line in lines])
    found = kth_least(Pairs(askers, askers, values), n_queries, 3)
    assert (found >= third).all()
    np.testing.assert_allclose(found, third, rtol=1e-12, atol=1e-300)
