"""What the feature searches return. Features go by a data frame's labels, or by position."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True, eq=False)
class Selection:
    """The best subset on a search's path, and the path.

    best_features: in the order they were added, or in column order if the set was shrinking.
    best_accuracy: its leave-one-out accuracy. The search chose by this number, so it flatters.
    steps: a row for each move: level (from 1), action ("add" or "drop"), feature, accuracy, and
        the features and the size of the set after it.
    candidates: a row for each move that was tried: level, action, feature, accuracy, chosen.
    full_accuracy: the leave-one-out accuracy of all the features.
    share_measured: of the distances between rows that a plain loop measures, the share that this
        search did. Pruning ruled out the rest.
    """

    best_features: list[Hashable]
    best_accuracy: float
    steps: pd.DataFrame = field(repr=False)
    candidates: pd.DataFrame = field(repr=False)
    full_accuracy: float = field(repr=False)
    share_measured: float = field(repr=False)


@dataclass(frozen=True, eq=False)
class ResampledSelection:
    """The features that most rounds of forward selection agreed on.

    best_features: those in the best subset of more than half the rounds, earliest to enter first.
    best_accuracy: their leave-one-out accuracy on all rows; the default rate if there are none.
    frequency: for each feature, the share of rounds whose best subset held it.
    mean_rank: for each feature, the level at which it entered (from 1), averaged over the rounds.
    rounds: each round's own search.
    """

    best_features: list[Hashable]
    best_accuracy: float
    frequency: pd.Series = field(repr=False)
    mean_rank: pd.Series = field(repr=False)
    rounds: list[Selection] = field(repr=False)
