import itertools
import math

import numpy as np
from scipy.spatial.distance import cdist


def minkowski(a, b, p):
    return np.linalg.norm(b - a, ord=p)


def clock(a, b):
    return sum(min((x - y) % 24, (y - x) % 24) for x, y in zip(a, b, strict=True))


def box_side(share, n_features):
    return math.exp(math.log(share) / n_features)


def limit(chances):
    return sum(mine * theirs for mine, theirs in itertools.permutations(chances, 2))


def photos(X_train, y_train, photos):
    stretched = [255 * (photo - photo.min()) / np.ptp(photo) for photo in photos]
    return list(y_train[cdist(stretched, X_train).argmin(axis=1)])
