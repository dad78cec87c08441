"""Bring a table into a form that the later steps can rely on.

Nothing here learns from the values (no medians, no scales), so it may run before the test rows are
set aside.
"""

import math
from collections.abc import Hashable

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from knnlab.validation import check_choice
from knnlab.workflow.amounts import as_amounts, strays

TASKS = ("classification", "regression")
MOST_CLASSES = 10  # a numeric target with more values than this is taken for a quantity
SMALLEST_CLASS = 4  # one test row, and three training rows to make folds of
FEWEST_ROWS = 8


def task_of(y: pd.Series, task: str = "auto") -> str:
    """The task that was asked for, or a guess: text, or a few repeated whole numbers, are classes.

    >>> task_of(pd.Series([1, 2, 3] * 5)), task_of(pd.Series([1.5, 2, 3] * 5))
    ('classification', 'regression')
    """
    check_choice(task, "task", ("auto", *TASKS))
    known = _numbers_or_text(y).dropna()
    if not is_numeric_dtype(known):
        if task == "regression":
            example = f", such as {text.iloc[0]!r}" if len(text := strays(known)) else ""
            raise ValueError(
                f"Regression needs numbers, but the target holds text{example}. "
                'Mend the file, or set task = "classification".'
            )
        text = strays(known)
        if task == "auto" and known.nunique() > MOST_CLASSES and 0 < len(text) < len(known) / 2:
            raise ValueError(
                f"The target mixes numbers with text such as {text.iloc[0]!r}. "
                'Blank such cells in the file, or set task = "classification".'
            )
        return "classification"
    if task != "auto":
        return task
    few = known.nunique() <= min(MOST_CLASSES, len(known) / 3) and (known % 1 == 0).all()
    return "classification" if few or known.nunique() <= 2 else "regression"


def tidy(X: pd.DataFrame, y: pd.Series, classifying: bool) -> tuple[pd.DataFrame, pd.Series, str]:
    """The usable rows of X and y, and an account of what was changed or left out.

    Names become text, each column holds floats or text, and rows are numbered from 1 in the order
    of the file.
    """
    as_given = [*(values for _, values in X.items()), y]
    X, y = _two_kinds(X), _numbers_or_text(y).rename(name_of(y.name))
    as_read = [*(values for _, values in X.items()), y]
    notes = [note for pair in zip(as_given, as_read, strict=True) if (note := _remark(*pair))]
    if X.index.name != "row":  # else they are numbered already, as when a cell is run twice
        X.index = y.index = pd.RangeIndex(1, len(y) + 1, name="row")
    kept = y.notna()
    if not kept.all():
        notes.append(f"Rows left out for having no value of {y.name}: {(~kept).sum():,}.")
    if (copies := _copies(X.assign(**{"\0target": y})) & kept).any():
        notes.append(f"Rows left out as exact copies of an earlier row: {copies.sum():,}.")
        kept &= ~copies
    if classifying and (rare := y.map(y[kept].value_counts()).lt(SMALLEST_CLASS) & kept).any():
        names = ", ".join(map(str, _labels(y[rare]).unique()[:5]))
        notes.append(
            f"Rows left out because their class has fewer than {SMALLEST_CLASS}: {rare.sum():,} "
            f"(such as {names}). No score below covers those classes."
        )
        kept &= ~rare
    X, y = X[kept], y[kept]
    if len(y) < FEWEST_ROWS or y.nunique() < 2:
        raise ValueError(
            f"Too little is left to learn from (rows: {len(y)}; different values of {y.name}: "
            f"{y.nunique()}). It takes {FEWEST_ROWS} rows and 2 values. {' '.join(notes)} "
            "Check the target and the task, or collect more rows."
        )
    if len(y) < 100:
        notes.append("With fewer than 100 rows, every score below is very rough.")
    return X, _labels(y) if classifying else y, "\n".join(notes) or "Every row is usable."


def like(X: pd.DataFrame, new_rows: pd.DataFrame) -> pd.DataFrame:
    """New rows with the columns of the tidy table X: the same names, order and kinds."""
    new_rows = new_rows.rename(columns=name_of)
    if absent := [name for name in X if name not in new_rows]:
        raise ValueError(f"The new rows lack the columns {absent}. Add them, even if empty.")
    columns = {}
    for name in X:
        if not is_numeric_dtype(X[name]):
            columns[name] = _text(new_rows[name])
            continue
        values = _numbers_or_text(new_rows[name])
        columns[name] = pd.to_numeric(values, errors="coerce").astype(float)
        if len(text := values[columns[name].isna()].dropna()):
            raise ValueError(f"{name} must hold numbers, but a new row has {text.iloc[0]!r}.")
    return pd.DataFrame(columns)


def sample(
    X: pd.DataFrame, y: pd.Series, classifying: bool, most: int
) -> tuple[pd.DataFrame, pd.Series]:
    """The first `most` of some shuffled rows, topped up so that each class can fill five folds."""
    kept = np.arange(len(y)) < most
    if classifying:
        kept |= y.groupby(y).cumcount().to_numpy() < 5
    return X[kept], y[kept]


def name_of(column: Hashable) -> str:
    """A column's name as text. In a file with no header, columns go by number.

    >>> name_of(3), name_of("mass")
    ('column 3', 'mass')
    """
    return f"column {column}" if isinstance(column, int | np.integer) else str(column)


def _two_kinds(X: pd.DataFrame) -> pd.DataFrame:
    if len({name_of(name) for name in X}) < X.shape[1] or not X.shape[1]:
        raise ValueError("X needs at least one column, and a different name for each.")
    return pd.DataFrame({name_of(name): _numbers_or_text(X[name]) for name in X})


def _numbers_or_text(values: pd.Series) -> pd.Series:
    if is_numeric_dtype(values) and not is_bool_dtype(values):
        return values.astype(float).replace([np.inf, -np.inf], np.nan)
    text = _text(values)
    amounts = as_amounts(text) if text.notna().any() else None
    return text if amounts is None else amounts


def _remark(given: pd.Series, read: pd.Series) -> str | None:
    """What the learner should check about the way that a column of text was read."""
    if is_numeric_dtype(given) or given.isna().all():
        return None
    if is_numeric_dtype(read):
        text, number = given.dropna().iloc[0], read.dropna().iloc[0]
        return f"{read.name} is read as numbers: {text!r} is {number:.12g}."
    spellings = read.dropna().drop_duplicates()
    if len(twins := spellings[spellings.str.casefold().duplicated(keep=False)]):
        one, other = sorted(twins, key=str.casefold)[:2]
        return f"{read.name} has both {one!r} and {other!r}, which count as different."
    return None


def _text(values: pd.Series) -> pd.Series:
    cells = [np.nan if pd.isna(value) else str(value) for value in values]
    return pd.Series(cells, values.index, dtype=object, name=values.name)


def _labels(y: pd.Series) -> pd.Series:
    """Whole numbers or text: a classifier refuses fractions."""
    return y.astype("int64") if is_numeric_dtype(y) and (y % 1 == 0).all() else _text(y)


def _copies(table: pd.DataFrame) -> pd.Series:
    """Rows that repeat an earlier row, unless the values are so coarse that chance would do that.

    Two passengers may well share a class, a sex and a fate. Two wines do not share 12 measurements.
    """
    chances = [(table[c].value_counts(normalize=True, dropna=False) ** 2).sum() for c in table]
    expected_pairs = math.comb(len(table), 2) * math.prod(chances)  # if columns were unrelated
    repeats = table.duplicated()
    return repeats & (expected_pairs < repeats.sum() / 1000)
