import numpy as np
import pandas as pd
import pytest

from knnlab.widgets.tree_cells import TreeCells

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def explorer():
    return TreeCells()


def assert_true_picture(explorer):
    query = np.array([explorer["across"], explorer["up"]])
    distances = np.linalg.norm(explorer.X - query, axis=1)
    for ax in explorer.map, explorer.lens:
        walls, every_row, measured, star, nearest = (line.get_xydata() for line in ax.lines)
        assert len(every_row) == explorer["rows"]
        assert star[0] == pytest.approx(query)
        assert nearest[0] == pytest.approx(explorer.X[distances.argmin()])
        assert ax.patches[0].radius == pytest.approx(distances.min())
    leaves = {(*box[0], *box[2]) for box in walls.reshape(-1, 6, 2)}
    opened = {tuple(path.get_extents().extents) for path in explorer.map.collections[0].get_paths()}
    for box in leaves - opened:
        gaps = np.maximum(0, np.maximum(box[:2] - query, query - box[2:]))
        assert np.hypot(*gaps) > distances.min()
    assert f"opens {len(opened)} of {len(leaves)} leaves" in explorer.summary
    assert f"measures {len(measured):,} of" in explorer.summary
    return len(opened) / len(leaves)


@pytest.mark.parametrize("name", ["across", "up", "rows", "layout"])
def test_at_each_end_of_a_control_only_cells_beyond_the_circle_are_skipped(explorer, name):
    control = explorer.controls[name]
    before = control.value
    for value in getattr(control, "options", None) or (control.min, control.max):
        control.value = value
        assert_true_picture(explorer)
    control.value = before


def test_a_press_at_the_center_of_the_ring_opens_most_leaves(explorer):
    spot = (explorer.map.transData - explorer.figure.transFigure).transform((0.5, 0.5))
    explorer.pointer.spot = [*spot, 1]
    assert (explorer["across"], explorer["up"]) == (0.5, 0.5)
    assert assert_true_picture(explorer) < 0.25
    explorer.controls["layout"].value = "ring"
    assert assert_true_picture(explorer) > 0.75


def test_your_own_rows():
    X = pd.DataFrame(np.random.default_rng(0).normal(900, 200, (70, 3)), columns=["$a$", "b", "c"])
    explorer = TreeCells(X)
    assert explorer.controls["rows"].options == (64, 70)
    assert explorer.map.get_xlabel() == r"\$a\$"
    assert_true_picture(explorer)
    assert "measures 1 of 1 rows" in TreeCells([[3, 4]]).summary


@pytest.mark.parametrize(("X", "message"), [([[1], [2]], "two features"), ([[1, np.nan]], "NaN")])
def test_rows_that_cannot_be_drawn_are_refused(X, message):
    with pytest.raises(ValueError, match=message):
        TreeCells(X)
