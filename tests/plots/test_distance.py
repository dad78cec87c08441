import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab.plots.classes import grid
from knnlab.plots.distance import cells, error_by_rows, share_bars, spread
from knnlab.plots.figures import panels


def test_bars_show_their_shares():
    ax = share_bars([0.25, 0.75], ["a", "b"], "share")
    assert [bar.get_width() for bar in ax.patches] == [0.25, 0.75]
    assert [text.get_text() for text in ax.texts] == ["25.0%", "75.0%"]


def test_the_wall_between_two_cells_is_halfway_even_within_a_class():
    ax = panels(subplot_kw={"xlim": (0, 10), "ylim": (0, 1)})
    nearest = cdist(grid(ax, 50), [[1, 0.5], [7, 0.5]]).argmin(axis=1)
    cells(nearest, np.array(["a", "a"]), ax)
    assert ax.collections[0].get_paths()[0].vertices[:, 0] == pytest.approx(4)


def test_each_query_is_measured_against_its_own_mean():
    ax = spread(np.array([[0.51, 1.49], [51, 149]]), panels())
    heights, edges, _ = ax.patches[0].get_data()
    assert edges[:-1][heights == 1] == pytest.approx([0.5, 1.475])


def test_curves_and_levels_are_drawn_where_they_belong():
    curve, level = error_by_rows([10, 100], {"1-NN": [0.4, 0.2]}, {"floor": 0.1}).lines
    assert curve.get_xydata().tolist() == [[10, 0.4], [100, 0.2]]
    assert list(level.get_ydata()) == [0.1, 0.1]
