from math import comb

import pytest

from knnlab.paired import Paired, paired_comparison
from knnlab.plots.paired import coin_flips


def test_only_a_change_between_right_and_wrong_counts():
    assert paired_comparison(list("aaaaa"), list("abbab"), list("aaabc")) == Paired(2, 1, 1)


def test_the_p_value_is_both_tails_of_a_fair_coin():
    tails = 2 * sum(comb(195, heads) for heads in range(73)) / 2**195
    assert Paired(123, 72, 0).p_value == Paired(72, 123, 9).p_value == pytest.approx(tails)
    assert Paired(0, 0, 5).p_value == 1


def test_answers_to_different_queries_are_refused():
    with pytest.raises(ValueError, match="one label for every query"):
        paired_comparison([1, 2], [1, 2], [1])


def test_the_picture_shows_the_coin_and_the_result():
    ax = coin_flips(Paired(3, 0, 0))
    assert [bar.get_height() for bar in ax.patches] == pytest.approx([12.5, 37.5, 37.5, 12.5])
    assert ax.lines[0].get_xdata()[0] == 3
