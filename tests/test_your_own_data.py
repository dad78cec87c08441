"""Lesson 9 must run on other tables, with only its one cell changed."""

import numpy as np
import pandas as pd
import pytest

from tests.discovery import notebooks

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the lesson's code on a table, and give back its variables."""
    monkeypatch.setattr("knnlab.plots.figures.DENSITY", 0.5)  # figures are drawn, but small

    def run(table, target, header=True):
        table.to_csv(path := tmp_path / "mine.csv", index=False, header=header)
        variables = {}
        for cell in notebooks()["09_your_own_data.ipynb"].cells:
            if cell.cell_type == "code" and "Threshold()" not in cell.source:
                exec(
                    cell.source.replace('PENGUINS, "species"', f"{str(path)!r}, {target!r}"),
                    variables,
                )
        return variables

    return run


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_no_header_an_id_and_a_tiny_class(run, random, capsys):
    label = np.repeat([2, 4, 9], [30, 30, 1])
    ids = np.sort(random.integers(10**5, 10**7, 61))
    sizes = label + random.normal(size=(2, 61))
    lesson = run(pd.DataFrame({0: ids, 1: sizes[0], 2: sizes[1], 3: label}), -1, header=False)
    assert lesson["features"] == ["column 2", "column 3"]
    assert lesson["results"]["KNN"][0] < lesson["results"]["baseline"][0]
    assert "(such as 9)" in capsys.readouterr().out


def test_regression_with_gaps_text_and_a_leak(run, random):
    area, town = random.uniform(30, 200, 200), random.integers(0, 15, 200)
    price = 10 * area + random.normal(0, 200, 200)
    table = pd.DataFrame({"area": area, "town": [f"town {t}" for t in town], "tax": price / 50})
    table = table.assign(owner=[f"owner {i}" for i in range(200)], notes=np.nan, price=price)
    table.loc[:4, ["area", "town"]] = table.loc[7:8, "price"] = np.nan
    lesson = run(table, "price")
    assert not lesson["classifying"] and lesson["features"] == ["area", "town"]
    assert lesson["results"]["KNN"][2] < lesson["results"]["baseline"][1]


@pytest.mark.parametrize("target", ["$a^$ <b>", "$b_$ <b>"])
def test_a_tiny_table_whose_names_look_like_markup(run, random, capsys, target):
    table = pd.DataFrame({"$a^$ <b>": ["$x^$", "<b>y</b>"] * 4, "$b_$ <b>": random.random(8)})
    run(table.assign(**{"$c^$": random.random(8)}), target)
    printed = capsys.readouterr().out
    assert f"To predict: {target}," in printed and "<b>y</b>" in printed
