"""Find the columns that should not be features. Give these functions training rows only.

These are rules of thumb. Only someone who knows how the table was made can be sure of a leak.
"""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import mean_squared_error, zero_one_loss
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from knnlab.workflow.amounts import strays
from knnlab.workflow.tidying import name_of

TOO_GOOD = 0.98  # the skill from which one column is suspected of giving the answer away
FEWEST_TO_JUDGE = 30  # with fewer rows, an honest column can be perfect by luck
ID_WORDS = {"number", "no", "code", "key", "index", "serial", "#"}


@dataclass(frozen=True)
class Audit:
    """The columns to use, and a remark on each that was left out or kept in spite of a doubt."""

    features: list[str]
    remarks: dict[str, str]

    def __str__(self) -> str:
        lines = [f"{name}: {remark}" for name, remark in self.remarks.items()]
        count = f"Features to go on with: {len(self.features)}."
        return "\n".join([*(lines or ["No column looks like an id or a leak."]), count])


def audit(
    X: pd.DataFrame, skill: pd.Series, drop: Iterable[Hashable] = (), keep: Iterable[Hashable] = ()
) -> Audit:
    """Leave out the suspect columns of a tidy table and those in `drop`, but none in `keep`.

    skill: from `skill_alone`.
    """
    dropped, kept = _known_names(drop, X), _known_names(keep, X)
    flaws = {name: flaw for name in X if (flaw := _flaw(name, X[name]))}
    flaws |= dict.fromkeys(dropped, "you listed it in drop")
    usable = [name for name in X if name not in flaws]
    leaks = [name for name in usable if skill[name] >= TOO_GOOD and len(X) >= FEWEST_TO_JUDGE]
    flaws |= dict.fromkeys(leaks, "it gives the answer away by itself, so it may be a leak")
    if leaks == usable:  # then a doubtful feature is better than none
        kept += leaks
    features = [name for name in X if name not in flaws or name in kept]
    remarks = {
        name: f"kept, although {flaw}." if name in kept else f"left out, because {flaw}."
        for name, flaw in flaws.items()
    }
    if not features:
        raise ValueError(f"{Audit([], remarks)} To use a column anyway, list it in keep.")
    return Audit(features, remarks)


def skill_alone(X: pd.DataFrame, y: pd.Series, classifying: bool) -> pd.Series:
    """For each column, the share of the baseline's cross-validated error that it alone removes.

    A decision tree reads the column, because it takes gaps, and any scale, as they come.
    """
    if classifying:
        tree, baseline, error = DecisionTreeClassifier, DummyClassifier(), zero_one_loss
        truth = pd.factorize(y, sort=True)[0]
    else:
        tree, baseline, error = DecisionTreeRegressor, DummyRegressor(), mean_squared_error
        truth = y.rank().to_numpy()  # or a few huge targets would decide the score
    folds = list(KFold(5, shuffle=True, random_state=0).split(truth))
    guessing = error(truth, cross_val_predict(baseline, truth[:, None], truth, cv=folds))

    def skill(values: pd.Series) -> float:
        codes = pd.factorize(values, sort=True)[0][:, None]  # a gap is -1
        answers = cross_val_predict(tree(min_samples_leaf=3), codes, truth, cv=folds)
        return max(0.0, 1 - error(truth, answers) / guessing) if guessing else 0.0

    return pd.Series({name: skill(X[name]) for name in X})


def _flaw(name: str, values: pd.Series) -> str | None:
    known, words = values.dropna(), re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|#", name) or [""]
    if known.empty:
        return "it is empty"
    if len(known) < len(values) / 2:
        return "more than half of its values are missing"
    if known.nunique() == 1:
        return "it has only one value"
    if "id" in (words[0].lower(), words[-1].lower()):
        return f"its name says that it is an id{_repeats(known)}"
    distinct = known.nunique() / len(known)
    if not is_numeric_dtype(known):
        return _flaw_in_text(known, distinct)
    if distinct < 0.9 or (known % 1).any():
        return None
    in_order = known.sort_index().is_monotonic_increasing
    no_gaps = distinct == 1 and np.ptp(known) < 2 * len(known)  # but for those of the test rows
    if no_gaps and (in_order or len(known) >= FEWEST_TO_JUDGE):
        return "it counts the rows, as an id does"
    if words[-1].lower() in ID_WORDS or (name == name_of(1) and len(known) >= FEWEST_TO_JUDGE):
        return f"it has a new whole number in nearly every row, as an id does{_repeats(known)}"
    return None


def _repeats(ids: pd.Series) -> str:
    return "" if ids.is_unique else ". Some ids repeat, so consider splitting by group"


def _flaw_in_text(known: pd.Series, distinct: float) -> str | None:
    stray = strays(known)
    if 0 < len(stray) < len(known) / 2 and known.nunique() > 10:
        return f"it mixes numbers with text such as {stray.iloc[0]!r} (a quantity? mend the file)"
    if distinct == 1 or (distinct > 0.5 and known.nunique() > 10):
        return "its text differs in most rows, as names, ids and dates do"
    return None


def _known_names(columns: Iterable[Hashable], X: pd.DataFrame) -> list[str]:
    names = [name_of(name) for name in ([columns] if isinstance(columns, str | int) else columns)]
    if unknown := [name for name in names if name not in X]:
        raise ValueError(f"drop or keep names {unknown}, but the columns are {list(X)}.")
    return names
