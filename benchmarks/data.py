"""The benchmarks' inputs. A job is X_train, y_train, X_query."""

import os
from pathlib import Path

import numpy as np
from sklearn.datasets import load_iris

from knnlab import SlidingWindow, load_mnist, read_images

Job = tuple[np.ndarray, np.ndarray, np.ndarray]

# Debian's dataset-fashion-mnist puts its four IDX files here.
FASHION = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))
SEED = int(os.environ.get("BENCHMARK_SEED", "0"))


def mnist(n_train: int | None = None, n_queries: int | None = None) -> Job:
    X_train, X_test, y_train, _ = load_mnist()
    return X_train[:n_train], y_train[:n_train], X_test[:n_queries]


def fashion() -> Job:
    X, y = read_images(
        FASHION / "train-images-idx3-ubyte.gz", FASHION / "train-labels-idx1-ubyte.gz"
    )
    return X, y, read_images(FASHION / "t10k-images-idx3-ubyte.gz")[0]


def shifted_copies(X: np.ndarray) -> np.ndarray:
    """Each image's nine windows, one after another."""
    return SlidingWindow().windows(X).reshape(-1, 784)


def mnist_times_ten() -> Job:
    """600,000 images: the nine shifts of each, and its mirror image."""
    X, y, queries = mnist()
    mirrored = X.reshape(-1, 28, 28)[:, :, ::-1].reshape(-1, 784)
    return np.vstack([shifted_copies(X), mirrored]), np.concatenate([y.repeat(9), y]), queries


def noise(n_train: int, n_queries: int, n_features: int) -> Job:
    rows = np.random.default_rng(SEED).normal(size=(n_train + n_queries, n_features))
    return _labeled(rows, n_train)


def surface(n_train: int, n_queries: int, n_features: int) -> Job:
    """Rows close to a curved three-dimensional surface, as real measurements often are."""
    random = np.random.default_rng(SEED)
    rows = np.sin(
        random.normal(size=(n_train + n_queries, 3)) @ random.normal(size=(3, n_features))
    )
    return _labeled(rows + random.normal(scale=0.01, size=rows.shape), n_train)


def survey(n_train: int, n_queries: int, n_features: int, n_answers: int) -> Job:
    size = (n_train + n_queries, n_features)
    return _labeled(
        np.random.default_rng(SEED).integers(n_answers, size=size).astype(float), n_train
    )


def iris() -> Job:
    X, y = load_iris(return_X_y=True)
    order = np.random.default_rng(SEED).permutation(len(X))
    return X[order[:112]], y[order[:112]], X[order[112:]]


def iris_grid() -> Job:
    X, y, _ = iris()
    grid = np.meshgrid(np.linspace(4, 8, 200), np.linspace(2, 4.5, 200))
    return X[:, :2], y, np.column_stack([axis.ravel() for axis in grid])


def planted(n_rows: int, n_features: int) -> tuple[np.ndarray, np.ndarray]:
    """Noise in which two columns decide the class."""
    random = np.random.default_rng(SEED)
    X = random.normal(size=(n_rows, n_features))
    return X, (X[:, 1] + X[:, 2] + random.normal(scale=0.3, size=n_rows) > 0).astype(int)


def _labeled(rows: np.ndarray, n_train: int) -> Job:
    return rows[:n_train], np.digitize(rows[:n_train, 0], [-0.4, 0.4]), rows[n_train:]
