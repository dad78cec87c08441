"""Data sets that ship in the package. Each one's credit and license lie beside its files."""

import gzip
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent


def load_mnist() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """MNIST's handwritten digits, as X_train, X_test, y_train, y_test.

    An image is a row of 784 uint8 pixels, 28 lines of 28, from 0 (paper) to 255 (ink). The first
    5,000 test images are easier than the rest, so take samples at random, never from the front.

    >>> X_train, X_test, y_train, y_test = load_mnist()
    >>> X_train.shape, X_test.shape, y_test[:4].tolist()
    ((60000, 784), (10000, 784), [7, 2, 1, 0])
    """

    def read(name: str, offset: int) -> np.ndarray:
        return np.frombuffer(
            gzip.decompress((HERE / "mnist" / name).read_bytes()), np.uint8, offset=offset
        ).copy()

    X_train, X_test = (
        read(f"{p}-images-idx3-ubyte.gz", 16).reshape(-1, 784) for p in ("train", "t10k")
    )
    y_train, y_test = (read(f"{p}-labels-idx1-ubyte.gz", 8) for p in ("train", "t10k"))
    return X_train, X_test, y_train, y_test
