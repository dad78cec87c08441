import numpy as np
import pytest

from knnlab.datasets.generated import planted, pure_noise


def test_the_label_follows_from_the_planted_features_alone():
    X, y = planted(random_state=4)
    first, second, weak = X[3] - 5, X[7] / 10 - 5, X[5] / 100 - 5
    assert (y == "pass").tolist() == (np.hypot(first, second) + 0.18 * weak < 1.45).tolist()


def test_a_wider_table_only_adds_columns():
    (X, y), (wide, wide_y) = planted(10), planted(100)
    assert list(wide.columns) == list(range(1, 101))
    assert wide.iloc[:, :10].equals(X)
    assert wide_y.equals(y)


def test_noise_is_balanced_and_its_labels_ignore_the_readings():
    (X, y), (other, other_y) = pure_noise(random_state=1), pure_noise(random_state=2)
    assert y.value_counts().tolist() == [150, 150]
    assert y.equals(other_y)
    assert not X.equals(other)


@pytest.mark.parametrize(
    ("make", "options"),
    [(planted, {"n_features": 6}), (planted, {"n_rows": 0}), (pure_noise, {"n_features": 1.5})],
)
def test_impossible_sizes_are_refused(make, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        make(**options)
