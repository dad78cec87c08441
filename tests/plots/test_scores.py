import pytest

from knnlab.plots.scores import confusion


def test_rows_are_true_labels_and_columns_are_predictions():
    ax = confusion(["no", "no", "no", "yes"], ["no", "yes", "yes", "maybe"])
    counts = {text.get_position()[::-1]: text.get_text() for text in ax.texts}
    assert {cell: n for cell, n in counts.items() if n != "0"} == {
        (1, 1): "1",
        (1, 2): "2",
        (2, 0): "1",
    }
    assert [label.get_text() for label in ax.get_yticklabels()] == ["maybe", "no", "yes"]


def test_numbers_keep_their_order():
    ax = confusion([10, 2], [10, 2])
    assert [label.get_text() for label in ax.get_xticklabels()] == ["2", "10"]


def test_unequal_lengths_are_refused():
    with pytest.raises(ValueError, match="2 true labels and 1 predictions"):
        confusion([0, 1], [0])
