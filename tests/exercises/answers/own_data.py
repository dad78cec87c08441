import numpy as np
import pandas as pd
from sklearn.model_selection import GroupShuffleSplit


def one_hot(value, categories):
    return np.array(categories) == value


def fill_gaps(train, new):
    return pd.Series(new).fillna(pd.Series(train).median())


def cheapest_threshold(shares, is_rare, thresholds, miss_cost):
    costs = {}
    for threshold in reversed(thresholds):
        costs[threshold] = sum(
            miss_cost * (share < threshold) if rare else share >= threshold
            for share, rare in zip(shares, is_rare, strict=True)
        )
    return min(costs, key=costs.get)


def split_by_group(groups):
    _, test = next(GroupShuffleSplit(test_size=0.25, random_state=1).split(groups, groups=groups))
    return [row in test for row in range(len(groups))]
