"""Right answers to lesson 3's exercises, written differently from the solutions."""

import numpy as np
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


def error(X_train, y_train, X_held, y_held, k):
    return 1 - KNeighborsClassifier(k).fit(X_train, y_train).score(X_held, y_held)


def splitter(n_rows, n_folds):
    shuffled = np.random.default_rng(5).permutation(n_rows)
    for fold in np.array_split(shuffled, n_folds):
        yield set(range(n_rows)) - set(fold), fold


def tuning_loop(X, y, ks, splits):
    return 1 - np.mean([cross_val_score(KNeighborsClassifier(k), X, y, cv=splits) for k in ks], 1)


def choice(ks, train_errors, validation_errors, test_errors):
    return min(zip(map(sum, validation_errors), ks, strict=True))[1]


def scaling(X_train, X_held):
    return map(StandardScaler().fit(X_train).transform, [X_train, X_held])


def scores(y_true, y_predicted, positive):
    return np.ravel(precision_recall_fscore_support(y_true, y_predicted, labels=[positive])[:2])


def study(X_train, y_train, X_test, y_test, ks, splits):
    model = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier())])
    search = GridSearchCV(model, {"knn__n_neighbors": ks}, cv=splits).fit(X_train, y_train)
    return [search.best_params_["knn__n_neighbors"], np.mean(search.predict(X_test) != y_test)]
