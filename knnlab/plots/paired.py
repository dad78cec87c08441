"""A paired comparison, beside what luck alone would give."""

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import binom

from knnlab.paired import Paired
from knnlab.plots.figures import axes_or_new
from knnlab.plots.style import GRAY, RED


def coin_flips(result: Paired, ax: Axes | None = None) -> Axes:
    """The chance of each number of fixes if a coin settled every disagreement, and the real one."""
    ax = axes_or_new(ax, height=3.0)
    flips = result.fixed + result.broke
    reach = max(2 * np.sqrt(flips), abs(result.fixed - flips / 2)) + 3
    heads = np.arange(max(0, int(flips / 2 - reach)), min(flips, int(flips / 2 + reach)) + 1)
    ax.bar(heads, 100 * binom.pmf(heads, flips, 0.5), color=GRAY, label="a fair coin")
    ax.axvline(result.fixed, color=RED, label=f"measured: {result.fixed}")
    ax.set(xlabel=f"disagreements won by the new method, out of {flips}", ylabel="chance (%)")
    ax.legend(loc="upper left" if result.fixed >= result.broke else "upper right")
    return ax
