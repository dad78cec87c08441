import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

from knnlab import scratch
from knnlab.widgets.neighborhood import Neighborhood

pytestmark = pytest.mark.slow

IRIS = load_iris()
PETALS, _, CODES, _ = train_test_split(
    IRIS.data[:, 2:], IRIS.target, test_size=38, stratify=IRIS.target, random_state=0
)


@pytest.fixture(scope="module")
def explorer():
    return Neighborhood()


def assert_shows(explorer, query, k):
    rows = scratch.neighbors(PETALS, query, k)
    spokes, star = (line.get_xydata() for line in explorer.map.lines[-2:])
    assert star[0] == pytest.approx(query)
    assert spokes[1::2].tolist() == PETALS[rows].tolist()
    (ball,) = explorer.map.patches
    assert ball.radius == pytest.approx(scratch.distance(PETALS[rows[-1]], query))
    votes = np.bincount(CODES[rows], minlength=3)
    assert [bar.get_width() for bar in explorer.votes.patches] == pytest.approx(votes / k)
    assert f"{IRIS.target_names[scratch.vote(CODES[rows])]} wins" in explorer.summary


@pytest.mark.parametrize("name", ["k", "across", "up"])
@pytest.mark.parametrize("end", ["min", "max"])
def test_each_end_of_each_slider_shows_the_true_neighbors(explorer, name, end):
    explorer.controls[name].value = getattr(explorer.controls[name], end)
    assert_shows(explorer, [explorer["across"], explorer["up"]], explorer["k"])


def test_a_drag_moves_the_query_and_stops_at_the_edge(explorer):
    pixel = explorer.map.transData.transform([3.0, 1.0])
    explorer.pointer.spot = [*explorer.figure.transFigure.inverted().transform(pixel), 1]
    assert_shows(explorer, [3.0, 1.0], explorer["k"])
    explorer.pointer.spot = [2.0, -1.0, 1]
    corner = [explorer.controls["across"].max, explorer.controls["up"].min]
    assert_shows(explorer, corner, explorer["k"])
    explorer.controls["k"].value = 5
    assert "5 of 5 votes" in explorer.summary, "the lesson calls this corner's vote unanimous"


def test_both_kinds_of_tie_are_explained(explorer):
    explorer.move(5.2, 1.7)
    for k, tied_vote, tied_place in [(3, False, True), (4, True, True), (5, False, False)]:
        explorer.controls["k"].value = k
        assert ("vote is tied" in explorer.summary) == tied_vote
        assert ("last place" in explorer.summary) == tied_place


def test_the_close_up_counts_rows_that_lie_under_the_query(explorer):
    explorer.controls["k"].value = 3
    explorer.move(1.4, 0.2)
    assert explorer.lens.get_title() == "Close-up: radius 0"
    assert [text.get_text() for text in explorer.lens.texts] == ["×3"]


def test_your_own_few_rows_with_an_offset_and_a_constant_feature():
    X = pd.DataFrame({"$a_$": [1e6, 1e6 + 1, 1e6 + 9], "flat": 2.0})
    explorer = Neighborhood(X, ["x", "x", "$y_$"])
    assert explorer.controls["k"].max == 3
    explorer.controls["k"].value = 1
    explorer.move(1e6 + 8, 2)
    assert explorer.summary == "At (1000008, 2), $y_$ wins with 1 of 1 votes."


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[0, 1], [1, 2]], None, "both X and y"),
        ([[0], [1]], [0, 1], "two features"),
        ([[0, 1], [1, 2]], [0, 0], "2 to 10 classes"),
        ([[0, 1], [1, 2]], [0, 1, 1], "2 rows but y has 3"),
        ([[0, 1], [1, np.nan]], [0, 1], "missing value"),
    ],
)
def test_bad_data_is_refused_with_the_reason(X, y, message):
    with pytest.raises(ValueError, match=message):
        Neighborhood(X, y)
