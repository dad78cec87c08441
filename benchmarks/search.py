"""Fitting and predicting, beside scikit-learn, scikit-learn-intelex and faiss."""

import importlib.util
import os
import pickle
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import mode
from sklearn import neighbors

from benchmarks import data
from benchmarks.harness import Case, Contender
from knnlab import (
    Deformable,
    KNNClassifier,
    KNNRegressor,
    Minkowski,
    SlidingWindow,
    deskew,
    nearest_neighbors,
)

type Array = np.ndarray
type Call = Callable[[], Any]

INTELEX_PYTHON = os.environ.get("INTELEX_PYTHON")  # a Python 3.14 with intelex.txt installed


def ours(X: Array, y: Array, Q: Array, job: str = "label", k: int = 3, **settings: Any) -> Call:
    if job == "distances":
        return lambda: nearest_neighbors(X, Q, k, **settings)[0]
    if job == "number":
        return _timed(KNNRegressor(k, **settings), X, y, Q, job)
    return _timed(KNNClassifier(k, tie_break="smallest", **settings), X, y, Q, job)


def scikit(
    X: Array,
    y: Array,
    Q: Array,
    job: str = "label",
    k: int = 3,
    *,
    dtype: type,
    **settings: Any,
) -> Call:
    if isinstance(settings.get("metric"), Minkowski):
        settings["p"] = settings.pop("metric").p
    kind = neighbors.KNeighborsRegressor if job == "number" else neighbors.KNeighborsClassifier
    return _timed(kind(k, **settings), X.astype(dtype), y, Q.astype(dtype), job)


def _timed(model: Any, X: Array, y: Array, Q: Array, job: str) -> Call:
    if job == "distances":
        return lambda: model.fit(X, y).kneighbors(Q)[0]
    if job == "fitted":
        model.fit(X, y).predict(Q)
        return lambda: model.predict(Q)
    return lambda: model.fit(X, y).predict(Q)


def faiss_flat(X: Array, y: Array, Q: Array, job: str = "label", k: int = 3) -> Call:
    # faiss brings an OpenBLAS of its own, which is slow on a processor that it does not know.
    if core_type := os.environ.get("FAISS_CORETYPE"):
        os.environ["OPENBLAS_CORETYPE"] = core_type
    import faiss

    X, Q = X.astype(np.float32), Q.astype(np.float32)

    def call() -> Array:
        index = faiss.IndexFlatL2(X.shape[1])
        index.add(X)
        squares, rows = index.search(Q, k)
        return np.sqrt(squares) if job == "distances" else mode(y[rows], axis=1).mode

    return call


def intelex(X: Array, y: Array, Q: Array, k: int = 3) -> Call:
    command = [INTELEX_PYTHON, "-I", Path(__file__).with_name("intelex_worker.py")]
    worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(message: bytes) -> Array:
        worker.stdin.write(message)
        worker.stdin.flush()
        return pickle.load(worker.stdout)

    ask(pickle.dumps((X.astype(np.float32), y, Q.astype(np.float32), k)))
    return lambda: ask(b".")


SCIKIT: dict[str, Contender] = {
    "scikit-learn": partial(scikit, dtype=np.float64),
    "scikit-learn, 2 jobs": partial(scikit, dtype=np.float64, n_jobs=2),
    "scikit-learn, float32": partial(scikit, dtype=np.float32),
}
TREES = {name: SCIKIT[name] for name in ["scikit-learn, 2 jobs"]}
BOTH = SCIKIT | {"scikit-learn, brute": partial(scikit, dtype=np.float32, algorithm="brute")}
FLAT = {name: peer for name, peer in SCIKIT.items() if "jobs" not in name}
if importlib.util.find_spec("faiss"):  # it has no wheel for Windows
    FLAT["faiss"] = faiss_flat
ALL = FLAT | ({"scikit-learn-intelex": intelex} if INTELEX_PYTHON else {})


def case(name: str, target: float, load: Callable, peers: dict[str, Contender], **job: Any) -> Case:
    peers = {peer: partial(contender, **job) for peer, contender in peers.items()}
    return Case(name, target, load, partial(ours, **job), peers)


def on_nine_copies(peer: Contender) -> Contender:
    """The peer's nearest among nine shifted copies is the sliding window's nearest."""
    return lambda X, y, Q: peer(data.shifted_copies(X), y.repeat(9), Q, k=1)


def deformable(X: Array, y: Array, Q: Array) -> Call:
    return lambda: KNNClassifier(3, metric=Deformable()).fit(deskew(X), y).predict(deskew(Q))


def a_fifth(X: Array, y: Array, Q: Array) -> data.Job:
    return X, y, Q[::5]


medium = partial(data.noise, 20_000, 1_000, 32)
CASES = [
    case("MNIST, 60,000 × 10,000, k=3", 10, data.mnist, ALL),
    *[case("Fashion-MNIST, k=3", 6, data.fashion, ALL)] * data.FASHION.is_dir(),
    Case(
        "MNIST sliding window, k=1",
        5,
        data.mnist,
        partial(ours, k=1, metric=SlidingWindow()),
        {name: on_nine_copies(ALL[name]) for name in ALL if name != "scikit-learn"},
        a_fifth,
        5,
    ),
    Case("MNIST, deskew and Deformable, k=3", None, data.mnist, deformable),
    case("one query, fitted MNIST model", 10, partial(data.mnist, None, 1), SCIKIT, job="fitted"),
    *[
        case(f"MNIST, 60,000 × {n:,}", 1, partial(data.mnist, None, n), FLAT)
        for n in (10, 100, 300, 1_000)
    ],
    case("MNIST, 2,000 × 500", 1, partial(data.mnist, 2_000, 500), FLAT),
    *[
        case(
            f"noise, {n:,} × {n // 10:,}, {d} features",
            2,
            partial(data.noise, n, n // 10, d),
            TREES,
        )
        for n, d in [(100_000, 2), (1_000_000, 3), (300_000, 5), (100_000, 8)]
    ],
    case(
        "surface, 200,000 × 20,000, 14 features",
        1,
        partial(data.surface, 200_000, 20_000, 14),
        TREES,
    ),
    *[
        case(f"noise, 50,000 × 5,000, {d} features", 1, partial(data.noise, 50_000, 5_000, d), FLAT)
        for d in (32, 128, 784)
    ],
    *[
        case(f"{metric}, 20,000 × 1,000, 32 features", 1, medium, SCIKIT, metric=metric)
        for metric in ("manhattan", "chebyshev", "cosine", Minkowski(3))
    ],
    case(
        "manhattan, MNIST, 20,000 × 500",
        1,
        partial(data.mnist, 20_000, 500),
        SCIKIT,
        metric="manhattan",
    ),
    case(
        "manhattan, 100,000 × 10,000, 4 features",
        1,
        partial(data.noise, 100_000, 10_000, 4),
        TREES,
        metric="manhattan",
    ),
    case(
        "hamming, 20,000 × 1,000, 32 features",
        1,
        partial(data.survey, 20_000, 1_000, 32, 2),
        SCIKIT,
        metric="hamming",
        job="distances",
    ),
    case(
        "own function, iris",
        1,
        data.iris,
        BOTH,
        metric=lambda a, b: abs(a - b).sum(),
        job="distances",
    ),
    case("distance weights, k=50, 20,000 × 1,000", 1, medium, SCIKIT, weights="distance", k=50),
    case("regression, k=10, 20,000 × 1,000", 1, medium, SCIKIT, job="number", k=10),
    case(
        "27 distinct rows, 100,000 × 10,000",
        1,
        partial(data.survey, 100_000, 10_000, 3, 3),
        BOTH,
        job="distances",
    ),
    case(
        "yes-or-no answers, 50,000 × 5,000, 16 features",
        1,
        partial(data.survey, 50_000, 5_000, 16, 2),
        BOTH,
        job="distances",
    ),
    case("iris, 112 × 38", 1, data.iris, BOTH, k=1),
    case("nearest_neighbors, iris", 1, data.iris, BOTH, job="distances"),
    *[
        case(
            f"decision grid, 200 × 200, k={k}",
            1,
            data.iris_grid,
            BOTH,
            k=k,
            job="label" if k > 5 else "distances",  # here many labels hang on the tie rule
        )
        for k in (1, 2, 5, 11, 15, 50, 112)
    ],
    Case("600,000 images × 10,000, k=3", None, data.mnist_times_ten, ours),
]
