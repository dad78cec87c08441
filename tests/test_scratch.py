import pytest

from knnlab import scratch


def test_distance_is_pythagoras_and_needs_rows_of_one_length():
    assert scratch.distance([1, 2], [4, 6]) == 5
    with pytest.raises(ValueError, match="shorter"):
        scratch.distance([1, 2], [1])


def test_ties_that_rounding_hides_go_to_the_earlier_row():
    assert scratch.neighbors([[0.1], [0.3]], [0.2], 2) == [0, 1]


def test_ties_do_not_chain():
    # Row 1 ties with both others, but row 0 does not tie with row 2.
    assert scratch.nearest([1 + 1.6e-11, 1 + 0.8e-11, 1], 3) == [1, 2, 0]


def test_a_tied_vote_goes_to_the_nearest_of_the_tied_classes():
    assert scratch.vote(["a", "z", "b", "b", "z"]) == "z"


def test_regression_is_the_mean_of_the_nearest():
    assert scratch.regress([[0], [1], [9]], [10, 20, 99], [0], 2) == 15
