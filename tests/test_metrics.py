import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab import Minkowski, nearest_neighbors
from knnlab.metrics import as_metric, squared_distances

SCIPY = [
    ("euclidean", {"metric": "euclidean"}),
    ("manhattan", {"metric": "cityblock"}),
    ("chebyshev", {"metric": "chebyshev"}),
    ("cosine", {"metric": "cosine"}),
    ("hamming", {"metric": "hamming"}),
    (Minkowski(3.5), {"metric": "minkowski", "p": 3.5}),
    (Minkowski(60), {"metric": "minkowski", "p": 60}),
]


@pytest.mark.parametrize(("name", "options"), SCIPY)
@pytest.mark.parametrize("dtype", [np.uint8, np.float32, float])
def test_metrics_agree_with_scipy(name, options, dtype):
    a, b = np.random.default_rng(0).integers(1, 6, (2, 8, 5)).astype(dtype)
    metric, expected = as_metric(name), cdist(a, b, **options)
    np.testing.assert_allclose(metric.pairwise(metric.prepare(a), metric.prepare(b)), expected)
    np.testing.assert_allclose(
        metric.between(metric.prepare(a), metric.prepare(b)), expected.diagonal()
    )
    assert metric(a[0], b[1]) == pytest.approx(expected[0, 1])


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_a_large_p_neither_overflows_nor_underflows(scale):
    distances, rows = nearest_neighbors(
        np.array([[5, 1], [3, 4]]) * scale, [[0, 0]], 2, Minkowski(500)
    )
    assert rows.tolist() == [[1, 0]]
    np.testing.assert_allclose(distances / scale, [[4, 5]])


@pytest.mark.parametrize("p", [0.5, -1, float("nan"), "2"])
def test_p_must_be_at_least_one(p):
    with pytest.raises(ValueError, match="1 or more"):
        Minkowski(p)


@pytest.mark.parametrize("n_features", [2, 30, 784])
def test_parallel_rows_are_at_cosine_distance_zero(n_features):
    random = np.random.default_rng(0)
    rows = random.normal(size=n_features) * 10 ** random.uniform(-140, 140, (300, 1))
    distances, found = nearest_neighbors(rows, rows[:50], 3, "cosine")
    assert not distances.any()
    assert (found == [0, 1, 2]).all()


@pytest.mark.parametrize("n_copies", [1, 9000])
def test_a_zero_row_is_at_cosine_distance_one(n_copies):
    rows = np.vstack([[[0, 0], [2, 0]], -1 - np.random.default_rng(0).random((20, 2))])
    distances, found = nearest_neighbors(rows, [[0, 0], [1, 0]] * n_copies, 2, "cosine")
    assert distances[:2].tolist() == [[1, 1], [0, 1]]
    assert found[:2].tolist() == [[0, 1], [1, 0]]


def test_the_learners_function_cannot_change_the_rows():
    def careless(a, b):
        b -= a
        return abs(b).sum()

    assert nearest_neighbors([[1.0], [5.0]], [[4], [4]], 1, careless)[0].tolist() == [[1], [1]]


def test_pixel_distances_are_exact_past_the_whole_numbers_that_float32_holds():
    black, white = np.zeros((2, 785), np.uint8), np.full((2, 785), 255, np.uint8)
    white[1, 200:] = 0
    assert squared_distances(black, white).tolist() == [785 * 255**2, 200 * 255**2]
    assert squared_distances(black[1:], white[1:]).tolist() == [200 * 255**2]
