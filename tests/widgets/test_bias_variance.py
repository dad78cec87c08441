import numpy as np
import pytest

from knnlab.widgets.bias_variance import BiasVariance
from tests.widgets.artists import drawn

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def explorer():
    return BiasVariance()


@pytest.mark.parametrize("noise", [0, 0.7])
@pytest.mark.parametrize("k", [1, 50])
def test_the_fits_and_their_error_match_a_plain_calculation(explorer, k, noise):
    explorer.controls["k"].value, explorer.controls["noise"].value = k, noise
    queries, average = drawn(explorer, "average").get_data()
    samples = zip(explorer.samples.x, explorer.samples.targets(noise), strict=True)
    fits = np.array([y[np.abs(queries[:, None] - x).argsort()[:, :k]].mean(1) for x, y in samples])
    assert average == pytest.approx(fits.mean(axis=0))
    assert drawn(explorer, "fits").get_segments()[3][:, 1] == pytest.approx(fits[3])
    assert drawn(explorer, "variance").get_ydata()[k - 1] == pytest.approx(fits.var(axis=0).mean())
    total = drawn(explorer, "their sum").get_ydata()
    assert total[k - 1] == pytest.approx(np.mean((fits - np.sin(2 * np.pi * queries)) ** 2))
    assert total.max() < explorer.right.get_ylim()[1]
