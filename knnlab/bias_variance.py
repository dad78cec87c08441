"""Fit KNN to many samples of a known curve, to take its error apart into bias and variance."""

from dataclasses import dataclass

import numpy as np

from knnlab.search import nearest_neighbors
from knnlab.voting import means


def wave(x: np.ndarray) -> np.ndarray:
    """The true curve: one wave, as x goes from 0 to 1."""
    return np.sin(2 * np.pi * x)


@dataclass(frozen=True, eq=False)
class Fits:
    """`predictions` has shape (ks, samples, queries), with k = 1 first."""

    queries: np.ndarray
    truth: np.ndarray
    predictions: np.ndarray

    @property
    def bias_squared(self) -> np.ndarray:
        """For each k, the mean squared distance from the average fit to the truth."""
        return np.mean((self.predictions.mean(axis=1) - self.truth) ** 2, axis=1)

    @property
    def variance(self) -> np.ndarray:
        """For each k, the mean squared distance from a fit to the average fit."""
        return self.predictions.var(axis=1).mean(axis=1)


class WaveSamples:
    """Many training sets, each of rows drawn at random along the wave.

    >>> fits = WaveSamples(n_samples=20, n_rows=10).fit(noise=0.3)
    >>> fits.predictions.shape
    (10, 20, 100)
    """

    def __init__(self, n_samples: int = 100, n_rows: int = 50, seed: int = 0) -> None:
        rng = np.random.default_rng(seed)
        self.x = rng.random((n_samples, n_rows))
        self._unit_noise = rng.standard_normal(self.x.shape)
        self.queries = np.linspace(0, 1, 100)
        searches = [nearest_neighbors(x[:, None], self.queries[:, None], n_rows) for x in self.x]
        self._neighbors = np.array([rows for _, rows in searches])

    def targets(self, noise: float) -> np.ndarray:
        """The wave plus noise of this standard deviation, shape (samples, rows)."""
        return wave(self.x) + noise * self._unit_noise

    def fit(self, noise: float) -> Fits:
        """Every sample's fit, at every k."""
        n_samples, n_rows = self.x.shape
        heard = np.take_along_axis(self.targets(noise)[:, None], self._neighbors, axis=2)
        heard = heard.reshape(-1, n_rows)
        by_k = np.array(list(means(heard, np.ones(heard.shape), range(1, n_rows + 1))))
        return Fits(self.queries, wave(self.queries), by_k.reshape(n_rows, n_samples, -1))
