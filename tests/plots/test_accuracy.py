import pytest

from knnlab.plots.accuracy import by_fold, intervals, over_splits


def test_an_interval_runs_from_low_to_high_with_its_dot():
    line, dot = intervals({"KNN": (0.9, 0.8, 0.95)}).lines
    assert [*line.get_xdata(), *dot.get_xdata()] == [0.8, 0.95, 0.9]


def test_splits_are_counted_by_their_score():
    ax = over_splits([4, 3, 4], n_test=4)
    assert [bar.get_height() for bar in ax.patches] == [1, 2]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["3 (75%)", "4 (100%)"]


def test_folds_are_drawn_with_their_mean():
    ax = by_fold({3: [0.5, 0.6, 1.0]})
    assert list(ax.lines[0].get_ydata()) == [0.5, 0.6, 1.0]
    assert ax.collections[0].get_segments()[0][:, 1] == pytest.approx(0.7)
