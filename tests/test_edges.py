import numpy as np
import pytest
from scipy import ndimage

from knnlab import edges
from knnlab.edges import edge_summary


@pytest.mark.parametrize("shape", [(28, 28), (7, 10), (1, 3)])
def test_the_summary_agrees_with_scipys_filters(shape, monkeypatch):
    rows = np.random.default_rng(0).integers(0, 256, (3, shape[0] * shape[1]), dtype=np.uint8)
    monkeypatch.setattr(edges, "BLOCK_SIZE", 2 * rows.shape[1])
    for row, summary in zip(rows, edge_summary(rows, shape), strict=True):
        picture = row.reshape(shape).astype(float)
        gradients = np.array([ndimage.sobel(picture, axis, mode="constant") for axis in (1, 0)])
        maps = np.maximum([*gradients, *-gradients], 0)
        for axis in 1, 2, 1, 2:
            maps = ndimage.correlate1d(maps, [0, 1, 3, 3, 1], axis, mode="constant")
            maps = maps.take(range(0, maps.shape[axis], 2), axis)
        np.testing.assert_allclose(summary, np.sqrt(maps / maps.sum()).ravel(), rtol=1e-6)


def test_blank_paper_has_no_edges():
    assert not edge_summary(np.zeros((1, 784))).any()
