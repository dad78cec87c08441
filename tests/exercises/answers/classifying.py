"""Right answers to lesson 1's exercises, written differently from the solutions."""

import statistics

import numpy as np


def distance(a, b):
    return np.linalg.norm(np.array(a) - b)


def nearest(distances, k):
    """Gives a tie to the later row."""
    return tuple(sorted(range(len(distances)), key=lambda row: (distances[row], -row))[:k])


def vote(labels):
    """Gives a tie to the label that sorts first."""
    names, counts = np.unique(labels, return_counts=True)
    return names[counts.argmax()]


def classify(rows, labels, query, k):
    order = np.linalg.norm(np.array(rows) - query, axis=1).argsort()
    return vote(np.array(labels)[order[:k]])


def accuracy(expected, predicted):
    return np.mean(np.array(expected) == predicted)


def is_tied(labels):
    return np.int64(len(statistics.multimode(labels))) > 1


def careful(rows, labels, query, k, reach):
    n_within = sum(distance(row, query) <= reach for row in rows)
    return classify(rows, labels, query, min(k, n_within)) if n_within else "unknown"
