import pytest

from knnlab import load_mnist


@pytest.fixture(scope="session")
def mnist():
    """X_train, X_test, y_train, y_test, shared among tests and so read-only."""
    arrays = load_mnist()
    for array in arrays:
        array.flags.writeable = False
    return arrays
