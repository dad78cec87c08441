"""Fits to many fresh samples of one curve, and the two parts of their error."""

from dataclasses import dataclass

import numpy as np
from matplotlib.collections import LineCollection

from knnlab.matchup import decimals_that_add_up
from knnlab.plots.parts import Look, keys
from knnlab.plots.regression import KNN_CURVE
from knnlab.plots.style import GRAY, GREEN, INK, PINK, SKY
from knnlab.search import nearest_neighbors
from knnlab.voting import means
from knnlab.widgets.parts.controls import float_slider, slider
from knnlab.widgets.parts.explorer import Explorer

N_ROWS, N_SHOWN = 50, 12
TRUTH: Look = {"color": INK, "linestyle": "--"}
ONE_FIT: Look = {"color": SKY, "linewidth": 0.8}
PARTS: dict[str, Look] = {
    "bias²": {"color": GREEN, "linestyle": "--"},
    "variance": {"color": PINK, "linestyle": ":"},
    "their sum": {"color": INK},
}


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
        neighbors = np.array([rows for _, rows in searches])
        # A mean of targets is the wave's mean plus the noise's, so these two serve every level.
        self._of_wave = _means_by_k(wave(self.x), neighbors)
        self._of_noise = _means_by_k(self._unit_noise, neighbors)

    def targets(self, noise: float) -> np.ndarray:
        """The wave plus noise of this standard deviation, shape (samples, rows)."""
        return wave(self.x) + noise * self._unit_noise

    def fit(self, noise: float) -> Fits:
        """Every sample's fit, at every k."""
        return Fits(self.queries, wave(self.queries), self._of_wave + noise * self._of_noise)


def _means_by_k(targets: np.ndarray, neighbors: np.ndarray) -> np.ndarray:
    n_samples, n_rows = targets.shape
    heard = np.take_along_axis(targets[:, None], neighbors, axis=2).reshape(-1, n_rows)
    by_k = np.array(list(means(heard, np.ones(heard.shape), range(1, n_rows + 1))))
    return by_k.reshape(n_rows, n_samples, -1)


class BiasVariance(Explorer):
    """As k grows, the fits agree more with each other, and less with the truth.

    It takes no X and y: bias can be measured only where the true curve is known.
    """

    title = "Bias and variance"
    main_sliders = ("k", "noise")

    def __init__(self) -> None:
        super().__init__(height=3.9)
        self.samples = WaveSamples(n_rows=N_ROWS)
        self._noise: float | None = None
        self.left, self.right = self.figure.subplots(1, 2, width_ratios=[3, 2])
        self.start(
            k=slider("k", 1, 1, N_ROWS, width=380),
            noise=float_slider("noise", 0.4, 0.0, 0.7, 0.1, width=380),
        )

    def stage(self) -> None:
        self.left.set(xlim=(0, 1), ylim=(-2.2, 2.9), xlabel="feature", ylabel="target")
        handles = keys({"truth": TRUTH, "one fit": ONE_FIT, "average fit": KNN_CURVE})
        self.left.legend(handles=handles, loc="upper center", ncols=3, columnspacing=1)
        self.right.set(xscale="log", xlim=(0.9, 1.1 * N_ROWS), ylim=(0, 0.75))
        self.right.set(xlabel="k", ylabel="squared error")
        ticks = [1, 2, 5, 10, 20, 50]
        self.right.set_xticks(ticks, map(str, ticks))
        self.right.minorticks_off()
        self.right.legend(handles=keys(PARTS), loc="upper center")

    def draw(self) -> str:
        k = self["k"]
        if self["noise"] != self._noise:
            self._noise, self.fits = self["noise"], self.samples.fit(self["noise"])
            self.bias_squared, self.variance = self.fits.bias_squared, self.fits.variance
        self._draw_fits(self.fits.queries, self.fits.predictions[k - 1])
        total = self.bias_squared + self.variance
        self.right.axvline(k, color=GRAY, linewidth=1)
        ks = np.arange(1, N_ROWS + 1)
        for name, part in zip(PARTS, (self.bias_squared, self.variance, total), strict=True):
            self.right.plot(ks, part, marker="o", markevery=[k - 1], gid=name, **PARTS[name])
        self.right.set_title("The bias-variance trade-off")
        bias_squared, variance = self.bias_squared[k - 1], self.variance[k - 1]
        form = f".{decimals_that_add_up(bias_squared, variance, 3)}f"
        return (
            f"At k = {k}: bias² {bias_squared:{form}} + variance {variance:{form}} = "
            f"{total[k - 1]:{form}}, over {len(self.samples.x)} training sets of {N_ROWS} rows. "
            f"With this much noise, the sum is least at k = {total.argmin() + 1}."
        )

    def _draw_fits(self, queries: np.ndarray, fits: np.ndarray) -> None:
        curves = [np.column_stack([queries, fit]) for fit in fits[:N_SHOWN]]
        self.left.add_collection(LineCollection(curves, gid="fits", **ONE_FIT))
        self.left.plot(queries, fits.mean(axis=0), gid="average", **KNN_CURVE)
        self.left.plot(queries, wave(queries), **TRUTH)
        self.left.set_title(f"{N_SHOWN} of the {len(fits)} fits")
