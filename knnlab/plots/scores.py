"""What a classifier got right and wrong, class by class."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

from knnlab.plots.figures import axes_or_new
from knnlab.plots.style import BLUE, INK, RED, plain
from knnlab.validation import as_labels


def confusion(y_true: ArrayLike, y_predicted: ArrayLike, ax: Axes | None = None) -> Axes:
    """The confusion matrix: a row for each true label, and a column for each predicted one.

    Right answers are blue and mistakes red, each on its own scale, so that rare mistakes show.
    """
    classes, counts = _count(y_true, y_predicted)
    n = len(classes)
    ax = axes_or_new(ax, height=min(2.4 + 0.25 * n, 5))
    right = np.eye(n, dtype=bool)
    most = np.where(right, counts[right].max(), counts[~right].max(initial=0)).clip(1)
    depth = (0.55 * counts / most)[..., None]  # pale enough for dark text
    hue = np.where(right[..., None], to_rgb(BLUE), to_rgb(RED))
    ax.imshow(1 - depth + depth * hue, aspect="auto", interpolation="nearest")
    size = 15 if n <= 4 else min(10, 120 / n)
    for (row, column), count in np.ndenumerate(counts):
        if count or n <= 4:  # in a large table, zeros would hide the mistakes
            ax.text(column, row, f"{count:,}", ha="center", va="center", color=INK, size=size)
    names = [plain(label) for label in classes]
    crowded = n * max(map(len, names)) > 40
    slant: dict = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    ax.set_xticks(range(n), names, **slant)
    ax.set_yticks(range(n), names)
    ax.set(xlabel="predicted label", ylabel="true label")
    ax.set_box_aspect(0.6 if n <= 4 else 0.75)
    ax.spines[:].set_visible(True)
    return ax


def _count(y_true: ArrayLike, y_predicted: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and how often each was taken for each."""
    truth, answers = (np.asarray(labels, dtype=object).ravel() for labels in (y_true, y_predicted))
    if len(truth) != len(answers) or not len(truth):
        raise ValueError(
            f"There are {len(truth)} true labels and {len(answers)} predictions. "
            "A confusion matrix needs one of each for every row, and at least one row."
        )
    classes, codes = as_labels(np.concatenate([truth, answers]))
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (codes[: len(truth)], codes[len(truth) :]), 1)
    return classes, counts
