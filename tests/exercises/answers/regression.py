"""Right answers to lesson 2's exercises, written unlike the solutions."""

import math
import statistics

import numpy as np
from sklearn.metrics import mean_squared_error
from sklearn.neighbors import KNeighborsRegressor


def regress(rows, targets, query, k):
    return targets[np.argsort(np.linalg.norm(rows - query, axis=1))[:k]].mean()


def mse(truth, predicted):
    return sum((p - t) ** 2 for t, p in zip(truth, predicted, strict=True)) / len(truth)


def held_out_mse(model, X_train, y_train, X_test, y_test):
    return mean_squared_error(y_test, model.fit(X_train, y_train).predict(X_test))


def verdict(errors_a, errors_b):
    """It divides by n, not n - 1, which changes none of the verdicts."""
    leads = [b - a for a, b in zip(errors_a, errors_b, strict=True)]
    lead, margin = statistics.mean(leads), 2 * statistics.pstdev(leads) / math.sqrt(len(leads))
    return "a" if lead > margin else "b" if lead < -margin else "draw"


def weighted_mean(targets, distances):
    weights = [d == 0 for d in distances] if 0 in distances else [1 / d for d in distances]
    return np.average(targets, weights=weights)


def bias_and_variance(predictions, truth):
    variance = statistics.pvariance(predictions.tolist())
    return [np.mean((predictions - truth) ** 2) - variance, variance]


def best_of_both(X_train, y_train, X_query):
    line = np.polyval(np.polyfit(X_train[:, 0], y_train, 1), X_query[:, 0])
    knn = KNeighborsRegressor(5).fit(X_train, y_train).predict(X_query)
    return list(np.where(X_query[:, 0] > X_train.max(), line, knn))
