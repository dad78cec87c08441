import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knnlab.datasets.generated import planted
from knnlab.widgets.search_steps import FILE, SearchSteps

pytestmark = pytest.mark.slow
X, y = planted(7, 60)


def accuracy(features, k=1, standardize=True):
    rows = (X / X.std() if standardize else X)[list(features)]
    distances = cdist(rows, rows) + np.diag(np.full(len(X), np.inf))
    passes = (y == "pass").to_numpy()
    return np.mean((passes[distances.argsort(axis=1)[:, :k]].mean(axis=1) > 0.5) == passes)


def plotted(ax, gid):
    return [line.get_ydata() for line in ax.lines if line.get_gid() == gid]


def move(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value


@pytest.fixture
def explorer():
    return SearchSteps(X, y)


def test_forward_candidates_and_path_follow_the_level_k_and_standardizing(explorer):
    assert plotted(explorer.left, "candidates")[0] == pytest.approx([accuracy([f]) for f in X])
    move(explorer, level=7)
    assert plotted(explorer.left, "chosen")[0] == pytest.approx([accuracy(X)])
    assert len(plotted(explorer.right, "path")[-1]) == 7
    move(explorer, k=15, standardize=False)
    assert plotted(explorer.left, "chosen")[0] == pytest.approx([accuracy(X, 15, False)])


def test_the_other_methods_and_their_levels(explorer):
    without_each = [accuracy(set(X) - {feature}) for feature in X]
    for method, n_levels in [("backward", 6), ("bidirectional", 7)]:
        move(explorer, method=method)
        assert plotted(explorer.left, "candidates")[0] == pytest.approx(without_each)
        assert explorer.controls["level"].max == explorer.play.max == n_levels
    move(explorer, method="resampled")
    explorer.play.value = 3
    assert [len(scores) for scores in plotted(explorer.left, "candidates")] == [5] * 5
    assert explorer.summary.startswith("Level 3: the rounds add")


def test_a_file_is_searched_and_bad_ones_are_explained(explorer, tmp_path):
    files = {"one.txt": "1 0.5\n2 0.7\n1 0.1\n", "gap.csv": "y,a,b\n1,2,3\n2,,4\n1,5,6\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    move(explorer, data=FILE)
    assert "Type the path" in explorer.summary
    (tmp_path / "folder").mkdir()
    causes = {"no.txt": "no such file", "one.txt": "two or more", "gap.csv": "missing"}
    for name, cause in (causes | {"folder": "folder"}).items():
        move(explorer, path=str(tmp_path / name))
        assert cause in explorer.problem
        assert "Errno" not in explorer.problem
        assert explorer.summary.startswith("Nothing to search")
        assert explorer.controls["save"].disabled
        assert not explorer.left.get_visible()

    np.savetxt(tmp_path / "my table.txt", np.column_stack([1 + (y == "pass"), X]))
    move(explorer, data="your X and y", path=f'"{tmp_path / "my table.txt"}"')
    assert (explorer["data"], explorer.problem) == (FILE, "")
    assert plotted(explorer.left, "candidates")[0] == pytest.approx([accuracy([f]) for f in X])


def test_saving_never_overwrites(explorer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "forward-search-1.png").write_text("mine")
    explorer.controls["save"].click()
    explorer.controls["save"].click()
    saved = [path.read_bytes() for path in sorted(tmp_path.iterdir())]
    assert saved == [b"mine", bytes(explorer.image.value), bytes(explorer.image.value)]


def test_k_stays_within_a_small_table():
    explorer = SearchSteps(X[:12], y[:12])
    move(explorer, data="planted, 10 features", k=15)
    move(explorer, data="your X and y", method="resampled")
    assert (explorer["k"], explorer.problem) == (10, "")
    assert max(explorer.controls["k"].options) == 10


@pytest.mark.parametrize(
    ("table", "cause"),
    [((X,), "both X and y"), ((X, y[:5]), "must match"), ((X, X[1]), "continuous")],
)
def test_a_bad_table_is_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        SearchSteps(*table)
