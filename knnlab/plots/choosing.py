"""What bears on the choice of k: the luck of one split, the regions, and the features' units."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from knnlab.estimators import KNNClassifier
from knnlab.plots.classes import grid, points, regions
from knnlab.plots.figures import axes_or_new
from knnlab.plots.style import INK, KNN, plain

GRID = 130  # queries along each side of a map


def wins(winners: Sequence[int], ks: Sequence[int], ax: Axes | None = None) -> Axes:
    """How often each k was the winner."""
    ax = axes_or_new(ax, height=2.8)
    ax.bar([str(k) for k in ks], [list(winners).count(k) for k in ks], color=KNN)
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlabel="k (neighbors)", ylabel="splits won")
    return ax


def decisions(model: KNNClassifier, X: ArrayLike, y: ArrayLike, ax: Axes | None = None) -> Axes:
    """Rows of two features, over the decision regions of the model once it is fitted to them."""
    ax, classes = axes_or_new(ax), model.fit(X, y).classes_
    points(X, y, classes, ax, markersize=2.2, markeredgewidth=0)
    ax.set(xlabel="feature 1", ylabel="feature 2")
    ax.label_outer()
    queries = grid(ax, size=GRID)
    answers = model.predict(queries)
    across, up, codes = np.reshape([*queries.T, np.searchsorted(classes, answers)], (3, GRID, GRID))
    regions(answers, classes, ax)
    borders = np.arange(len(classes) - 1) + 0.5
    ax.contour(across, up, codes, borders, colors=INK, linewidths=0.9, zorder=3)
    return ax


def distance_shares(X: ArrayLike, names: ArrayLike, ax: Axes | None = None, most: int = 5) -> Axes:
    """The `most` largest features' shares of the squared distances between rows, and the rest's."""
    ax = axes_or_new(ax, height=2.8)
    # Over all pairs of rows, a feature's mean squared difference is twice its variance.
    variances = np.var(np.asarray(X, dtype=float), axis=0)
    shares = variances / variances.sum()
    order = np.argsort(-shares, kind="stable")
    labels, lengths = [plain(name) for name in np.asarray(names)[order[:most]]], shares[order]
    if len(order) > most:
        labels.append(f"the other {len(order) - most} together")
        lengths = np.append(lengths[:most], lengths[most:].sum())
    bars = ax.barh(labels, lengths, color=KNN)
    ax.bar_label(bars, fmt="{:.1%}", padding=4)
    ax.invert_yaxis()
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(xlim=(0, 1.15 * lengths.max()), xlabel="share of the squared distance between rows")
    return ax
