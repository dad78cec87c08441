import pytest

from knnlab.plots.choosing import distance_shares, wins


def test_wins_are_counted_for_every_k():
    assert [bar.get_height() for bar in wins([3, 1, 3], range(1, 6, 2)).patches] == [1, 2, 0]


def test_shares_are_those_of_the_squared_differences():
    ax = distance_shares([[0, 0, 0], [1, 3, 2]], ["a", "b", "c"], most=1)
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([9 / 14, 5 / 14])
    assert [label.get_text() for label in ax.get_yticklabels()] == ["b", "the other 2 together"]
