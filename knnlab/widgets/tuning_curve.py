"""Cross-validated error against k, as the folds and the scaling change."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

from knnlab.plots.style import GRAY
from knnlab.plots.tuning import error_axes, error_legend, error_lines
from knnlab.tuning import Tuning
from knnlab.validation import as_column, as_labels, as_rows, check_count
from knnlab.widgets.controls import slider, step_slider, switch
from knnlab.widgets.explorer import Explorer
from knnlab.widgets.retuner import Retuner

MOST_FOLDS, LAST_SEED, LARGEST_DEFAULT_K = 10, 19, 39


class TuningCurve(Explorer):
    """Each fold's validation error and their mean, for every k, and the k that is chosen.

    X, y: training rows and their labels; by default, lesson 3's tumors. Keep test rows out.
    ks: the values to try, up to half the number of rows. By default, odd ones up to 39.
    scaling: whether to offer a switch that standardizes the features inside each fold.
    """

    title = "Tuning curve"

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        ks: Iterable[int] | None = None,
        scaling: bool = True,
    ) -> None:
        super().__init__(height=3.8)
        rows, codes = _checked_rows(*(_tumors() if X is None and y is None else (X, y)))
        self.ks = _checked_ks(ks, len(rows))
        self.retuner = Retuner(rows, codes, self.ks)
        self.ax = self.figure.subplots()
        most_folds = min(MOST_FOLDS, int(np.bincount(codes).min()))
        width = 210 if scaling else 254
        self.start(
            k=step_slider("k", self.ks[0], self.ks, width),
            folds=slider("folds", min(5, most_folds), 2, most_folds, width=width),
            seed=slider("seed", 0, 0, LAST_SEED, width=width),
            **({"standardize": switch("standardize")} if scaling else {}),
        )

    @property
    def tuning(self) -> Tuning:
        """The result of `tune_k` that is on show."""
        standardize = "standardize" in self.controls and self["standardize"]
        return self.retuner.tune(self["folds"], self["seed"], standardize)

    def stage(self) -> None:
        # One scale for every setting, so that they can be compared by eye. The fewest folds have
        # the highest mean, and the most folds the widest spread.
        most_folds = self.controls["folds"].max
        extremes = [self.retuner.tune(n_folds, 0, False) for n_folds in (2, most_folds)]
        if "standardize" in self.controls:
            extremes.append(self.retuner.tune(most_folds, 0, True))
        top = max(tuning.errors["validation_error"].max() for tuning in extremes)
        error_legend(error_axes(self.ks, top, self.ax))

    def draw(self) -> str:
        tuning, k = self.tuning, self["k"]
        best, errors = tuning.best_k, tuning.errors
        at_k, at_best = (errors["validation_error"][errors["k"] == one] for one in (k, best))
        error_lines(tuning, self.ax)
        self.ax.axvline(k, ymax=0.9, color=GRAY, linewidth=1, zorder=1)
        self.ax.plot([k] * len(at_k), at_k, "o", color=GRAY, markersize=5, zorder=1)
        self.ax.set_title(f"These {len(at_k)} folds choose k = {best}")
        return (
            f"At k = {k}, the folds' errors run from {at_k.min():.1%} to {at_k.max():.1%}, and "
            f"their mean is {at_k.mean():.1%}. The lowest mean is {at_best.mean():.1%}, "
            f"at k = {best}."
        )


def _tumors() -> tuple[np.ndarray, np.ndarray]:
    data = load_breast_cancer()
    y = data.target_names[data.target]
    X_train, _, y_train, _ = train_test_split(
        data.data, y, test_size=0.3, stratify=y, random_state=0
    )
    return X_train, y_train


def _checked_rows(X: ArrayLike | None, y: ArrayLike | None) -> tuple[np.ndarray, np.ndarray]:
    if X is None or y is None:
        raise ValueError("Give both the rows X and their labels y, or neither.")
    rows = as_rows(X, copy=True)
    classes, codes = as_labels(as_column(y, len(rows)))
    sizes = np.bincount(codes)
    if sizes.min() < 2:
        raise ValueError(
            f"The class '{classes[sizes.argmin()]}' has only one row, and every fold needs a row "
            "of each class. Drop that row, or find more."
        )
    return rows, codes


def _checked_ks(ks: Iterable[int] | None, n_rows: int) -> list[int]:
    largest = n_rows // 2
    if ks is None:
        ks = range(1, min(LARGEST_DEFAULT_K, largest) + 1, 2)
    values = list(ks) if isinstance(ks, Iterable) else []
    if not values:
        raise ValueError(f"ks must list the values of k to try, such as range(1, 11), not {ks!r}.")
    for k in values:
        check_count(k, "Each k")
    if max(values) > largest:
        raise ValueError(
            f"ks goes up to {max(values)}, but the largest possible k is {largest}: with 2 folds, "
            f"only {largest} of the {n_rows} rows are training rows."
        )
    return sorted({int(k) for k in values})
