"""Fits to many fresh samples of one curve, and the two parts of their error."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator

from knnlab.bias_variance import WaveSamples, wave
from knnlab.plots.regression import KNN_CURVE
from knnlab.plots.style import GRAY, GREEN, INK, PINK, SKY
from knnlab.widgets.controls import float_slider, slider
from knnlab.widgets.explorer import Explorer

N_ROWS, N_SHOWN = 50, 12
PARTS = {"bias²": (GREEN, "--"), "variance": (PINK, ":"), "their sum": (INK, "-")}


class BiasVariance(Explorer):
    """As k grows, the fits agree more with each other, and less with the truth.

    It takes no X and y: bias can be measured only where the true curve is known.
    """

    title = "Bias and variance"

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
        handles = [
            Line2D([], [], color=INK, linestyle="--", label="truth"),
            Line2D([], [], color=SKY, linewidth=1, label="one fit"),
            Line2D([], [], label="average fit", **KNN_CURVE),
        ]
        self.left.legend(handles=handles, loc="upper center", ncols=3, columnspacing=1)
        self.right.set(xscale="log", xlim=(0.9, 1.1 * N_ROWS), ylim=(0, 0.75))
        self.right.set(xlabel="k", ylabel="squared error")
        ticks = [1, 2, 5, 10, 20, 50]
        self.right.set_xticks(ticks, map(str, ticks))
        self.right.xaxis.set_minor_locator(NullLocator())
        parts = [Line2D([], [], color=c, ls=dashes, label=n) for n, (c, dashes) in PARTS.items()]
        self.right.legend(handles=parts, loc="upper center")

    def draw(self) -> str:
        k = self["k"]
        if self["noise"] != self._noise:
            self._noise, self.fits = self["noise"], self.samples.fit(self["noise"])
            self.bias_squared, self.variance = self.fits.bias_squared, self.fits.variance
        self._draw_fits(self.fits.queries, self.fits.predictions[k - 1])
        total = self.bias_squared + self.variance
        self.right.axvline(k, color=GRAY, linewidth=1)
        for name, part in zip(PARTS, (self.bias_squared, self.variance, total), strict=True):
            color, dashes = PARTS[name]
            ks = np.arange(1, N_ROWS + 1)
            self.right.plot(
                ks, part, color=color, ls=dashes, marker="o", markevery=[k - 1], gid=name
            )
        self.right.set_title("The error, in two parts")
        return (
            f"At k = {k}: bias² {self.bias_squared[k - 1]:.3f} + variance "
            f"{self.variance[k - 1]:.3f} = {total[k - 1]:.3f}, over {len(self.samples.x)} samples "
            f"of {N_ROWS} rows. With this much noise, the sum is least at k = {total.argmin() + 1}."
        )

    def _draw_fits(self, queries: np.ndarray, fits: np.ndarray) -> None:
        curves = [np.column_stack([queries, fit]) for fit in fits[:N_SHOWN]]
        self.left.add_collection(LineCollection(curves, colors=SKY, linewidths=0.8, gid="fits"))
        self.left.plot(queries, fits.mean(axis=0), gid="average", **KNN_CURVE)
        self.left.plot(queries, wave(queries), color=INK, linestyle="--")
        self.left.set_title(f"{N_SHOWN} of the {len(fits)} fits")
