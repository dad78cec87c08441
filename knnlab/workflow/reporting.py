"""Results as plain text, in which no name or label from a file can be taken for markup."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_numeric_dtype
from scipy import stats

LINE_WIDTH, MOST_LINES, CELL_WIDTH = 96, 20, 30


def written(error: float, classifying: bool) -> str:
    """An error as the course writes it: a share of wrong labels, or a mean squared error.

    >>> written(0.0234, classifying=True), written(123456.7, classifying=False)
    ('2.3%', '123,457')
    """
    return f"{error:.1%}" if classifying else as_text(float(error))


def interval(truth: ArrayLike, answers: ArrayLike, classifying: bool) -> tuple[float, float, float]:
    """The error of the answers, and the ends of its 95% interval: Wilson's, or the bootstrap's.

    >>> [round(end, 3) for end in interval([0] * 10, [1] + [0] * 9, classifying=True)]
    [0.1, 0.018, 0.404]
    """
    truth, answers = np.asarray(truth), np.asarray(answers)
    if classifying:
        losses = truth != answers
        low, high = stats.binomtest(int(losses.sum()), len(losses)).proportion_ci(method="wilson")
    else:
        losses = (truth - answers) ** 2
        low, high = stats.bootstrap(
            (losses,), np.mean, n_resamples=2000, batch=100, method="percentile", rng=0
        ).confidence_interval
    return float(losses.mean()), float(low), float(high)


def compare(errors: Mapping[str, np.ndarray], first: str, second: str, classifying: bool) -> str:
    """Two models' mean errors on the same folds, and which is better, or that it is a draw.

    Folds share training rows, so their differences vary less than those of fresh samples would.
    The interval is widened for that, as Nadeau and Bengio proposed.
    """
    gaps = errors[first] - errors[second]
    n = len(gaps)
    margin = stats.t.ppf(0.975, n - 1) * gaps.std(ddof=1) * np.sqrt(1 / n + 1 / (n - 1))
    means = [f"{name} {written(errors[name].mean(), classifying)}" for name in (first, second)]
    if abs(gaps.mean()) <= margin:
        verdict = "A draw: the difference is within its margin."
    else:
        verdict = f"The winner is {first if gaps.mean() < 0 else second}."
    return f"Validation error: {', '.join(means)}. {verdict}"


def describe(X: pd.DataFrame) -> pd.DataFrame:
    """A line for each column of a tidy table: its kind, its gaps, and what it holds."""

    def line(values: pd.Series) -> tuple:
        known, numeric = values.dropna(), is_numeric_dtype(values)
        if numeric and len(known):
            holds = f"{as_text(known.min())} to {as_text(known.max())}"
        else:
            holds = ", ".join(known.unique()[:CELL_WIDTH])
        return "number" if numeric else "text", len(values) - len(known), known.nunique(), holds

    columns = ["kind", "missing", "distinct", "values"]
    return pd.DataFrame([line(X[name]) for name in X], X.columns.rename("column"), columns)


def print_table(table: pd.DataFrame) -> None:
    """Print the top left of a table: as much as can be read at a glance."""
    top = table.head(MOST_LINES)
    columns = [(top.index.name or "", top.index), *top.items()]
    lines, n_shown = [""] * (len(top) + 1), 0
    for name, values in columns:
        cells = [as_text(value) for value in (name, *values)]
        width = max(map(len, cells))
        if len(lines[0]) + width > LINE_WIDTH:
            break
        align = str.rjust if is_numeric_dtype(values) else str.ljust
        lines = [f"{line}{align(cell, width)}  " for line, cell in zip(lines, cells, strict=True)]
        n_shown += 1
    print("\n".join(line.rstrip() for line in lines))
    hidden = {"lines": len(table) - len(top), "columns": len(columns) - n_shown}
    if any(hidden.values()):
        print(f"(More {' and '.join(f'{what}: {n}' for what, n in hidden.items() if n)})")


def as_text(value: Any) -> str:
    """A value in a few characters, on one line."""
    if isinstance(value, float | np.floating):
        if np.isnan(value):
            return "NaN"
        return f"{value:,.0f}" if abs(float(value)) >= 10_000 else f"{value:.4g}"
    text = " ".join(str(value).split())
    return text if len(text) <= CELL_WIDTH else f"{text[: CELL_WIDTH - 1]}…"
