import gzip
import hashlib

import pytest

from knnlab.datasets.bundled import MNIST

PUBLISHED_MD5 = {
    "train-images-idx3-ubyte": "6bbc9ace898e44ae57da46a324031adb",
    "train-labels-idx1-ubyte": "a25bea736e30d166cdddb491f175f624",
    "t10k-images-idx3-ubyte": "2646ac647ad5339dbf082846283269ea",
    "t10k-labels-idx1-ubyte": "27ae3e4e09519cfbb04c329615203637",
}


@pytest.mark.parametrize("name", PUBLISHED_MD5)
def test_mnist_is_the_original(name):
    unpacked = gzip.decompress((MNIST / f"{name}.gz").read_bytes())
    assert hashlib.md5(unpacked).hexdigest() == PUBLISHED_MD5[name]
