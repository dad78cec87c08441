"""Lesson 5's explorer of the four feature searches."""

import itertools
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from numpy.typing import ArrayLike

import knnlab
from knnlab.datasets.generated import planted, pure_noise
from knnlab.plots import selection as plots
from knnlab.plots.parts import keys
from knnlab.plots.style import CSS_DPI, DENSITY, PALE, plain
from knnlab.selection import ResampledSelection, Selection
from knnlab.widgets.parts.controls import TWO_THIRDS, button, menu, slider, switch
from knnlab.widgets.parts.explorer import Explorer
from knnlab.widgets.parts.file_box import FileBox
from knnlab.widgets.parts.labeled_rows import LabeledRows

OWN, FILE, MOST_K = "your X and y", "a file", 15
ROUND_SHARE = 0.95  # of the rows, which is all that a round of resampling has
METHODS: dict[str, Callable[..., Selection | ResampledSelection]] = {
    "forward": knnlab.forward_selection,
    "backward": knnlab.backward_elimination,
    "bidirectional": knnlab.bidirectional_selection,
    "resampled": knnlab.resampled_selection,
}


class Searchable:
    """A table that is fit to search, which remembers each search's result."""

    def __init__(self, name: str, X: Any, y: Any, remark: str = "") -> None:
        data = LabeledRows.of(X, y).need_two_features()
        if len(data.classes) < 2:
            raise ValueError("There is only one class, so no feature can tell classes apart.")
        self.name, self.X, self.y, self.remark = name, X, data.labels, remark
        self.features = list(getattr(X, "columns", range(data.X.shape[1])))
        self.default_rate = knnlab.default_rate(self.y)
        self.largest_k = min(MOST_K, round(ROUND_SHARE * len(self.y)) - 1)
        self._results: dict[tuple, Selection | ResampledSelection] = {}

    def search(self, method: str, k: int, standardize: bool) -> Selection | ResampledSelection:
        """The result of one of the METHODS."""
        if (key := (method, k, standardize)) not in self._results:
            self._results[key] = METHODS[method](self.X, self.y, k, standardize)
        return self._results[key]


class SearchSteps(Explorer):
    """A feature search, level by level, on a built-in table, a file, or your own X and y."""

    title = "Search, step by step"
    main_sliders = ("level",)
    restage_on = ("data", "method", "k", "standardize")

    def __init__(self, X: ArrayLike | None = None, y: ArrayLike | None = None) -> None:
        super().__init__(height=3.6)
        self.tables = {} if X is None and y is None else {OWN: Searchable(OWN, X, y)}
        for kind, make in {"planted": planted, "pure noise": pure_noise}.items():
            for count in 10, 100:
                name = f"{kind}, {count} features"
                self.tables[name] = Searchable(name, *make(count))
        self._built_in = {table for name, table in self.tables.items() if name != OWN}
        self.file = FileBox(self.use_file)
        self.problem = self.file.remark  # why there is no table under FILE
        self._on_show: tuple = (None, None)  # a table and a method
        self.left, self.right = self.figure.subplots(1, 2, sharey=True, width_ratios=[4, 3])

        level = slider("level", 1, 1, 2, TWO_THIRDS)
        self.play = widgets.Play(1, 1, 2, interval=900, show_repeat=False)
        widgets.link((level, "value"), (self.play, "value"))
        self.start(
            data=menu("data", next(iter(self.tables)), [*self.tables, FILE]),
            file=self.file.widget,
            new_line=widgets.Box(layout={"width": "100%"}),  # however many menus the file needs
            method=menu("method", "forward", list(METHODS)),
            k=menu("k", 1, range(1, MOST_K + 1)),  # no slider: each k is a new search
            standardize=switch("standardize", True),
            save=button("Save plot", self.save),
            level=level,
            play=widgets.Box([self.play]),  # boxed, so that only the slider redraws
        )

    def use_file(self) -> None:
        """Turn to the table that the file box has just read, or to the reason that it has none."""
        self.tables.pop(FILE, None)
        self.problem = self.file.remark
        if self.file.table:
            name = f"{self.file.path.name}, labeled by {self.file.menus['label'].label}"
            try:
                self.tables[FILE] = Searchable(name, *self.file.table, self.file.remark)
            except ValueError as error:
                self.problem = f"{error}{self.file.remark}"
        with self.together():
            self.controls["data"].value = FILE
        self.refresh(restage=True)

    def limit(self) -> None:
        self.table = self.tables.get(self["data"])
        self.controls["save"].disabled = self.controls["level"].disabled = not self.table
        if self.table and self.table.largest_k != len(self.controls["k"].options):
            k = min(self["k"], self.table.largest_k)  # new options make a menu forget its value
            self.controls["k"].options = range(1, self.table.largest_k + 1)
            self.controls["k"].value = k

    def calculate(self) -> None:
        if not self.table:
            return
        with self.waiting():
            self.result = self.table.search(self["method"], self["k"], self["standardize"])
        self.searches: list[Selection] = getattr(self.result, "rounds", [self.result])
        self.controls["level"].max = self.play.max = len(self.searches[0].steps)
        if self._on_show != (self.table, self["method"]):
            self.controls["level"].value = 1
        change = {self._on_show[0], self.table}
        if len(change) > 1 and not change <= self._built_in:
            self.figure.set_layout_engine("constrained")  # to make room for its features' names
        self._on_show = self.table, self["method"]

    def stage(self) -> None:
        for ax in self.left, self.right:
            ax.set_visible(bool(self.table))
            ax.set_title("")
        if not self.table:
            text = textwrap.fill(self.problem, 72, max_lines=10)
            self.figure.text(0.5, 0.5, plain(text), ha="center", va="center")
            return
        least = min(min(s.candidates["accuracy"].min(), s.full_accuracy) for s in self.searches)
        rate = self.table.default_rate
        line = plots.accuracy_axis(self.left, least, rate, "leave-one-out\naccuracy")
        plots.accuracy_axis(self.right, least, rate, label="")
        plots.feature_axis(self.table.features, self.left)
        plots.size_axis(len(self.table.features), self.right)
        for search in self.searches:
            plots.path_marks(search, len(search.steps), self.right, color=PALE)
        moves = {plots.MOVING[action]: look for action, look in plots.MOVES.items()}
        handles = [*keys({"chosen": plots.RING, **moves, "best subset": plots.STAR}), line]
        self.figure.legend(handles=handles, loc="outside lower center", ncols=len(handles))

    def draw(self) -> str:
        if not self.table:
            return f"Nothing to search. {self.problem}"
        level, best = self["level"], self.result
        for search in self.searches:
            plots.candidate_marks(search, level, self.table.features, self.left)
            plots.path_marks(search, level, self.right)
        if best.best_features:
            self.right.plot(len(best.best_features), best.best_accuracy, **plots.STAR, gid="best")
        self.left.set_title(f"Level {level}: every candidate")
        self.right.set_title(f"{self['method'].capitalize()}, k = {self['k']}: the path")
        steps = [search.steps.iloc[level - 1] for search in self.searches]
        features = ", ".join(str(step["feature"]) for step in steps)
        move = f"{steps[0]['action']} feature {features}, for {steps[0]['accuracy']:.1%}"
        if len(steps) > 1:
            move = f"the rounds add {features}"
        return f"Level {level}: {move}. {self._outcome(self.table)}"

    def _outcome(self, table: Searchable) -> str:
        lead = "Kept by most rounds" if len(self.searches) > 1 else "Best on the whole path"
        features = ", ".join(map(str, self.result.best_features)) or "none"
        return (
            f"{lead}: {features} ({self.result.best_accuracy:.1%}). "
            f"The default rate is {table.default_rate:.1%}.{table.remark}"
        )

    def save(self) -> None:
        """Save the picture under a caption, in the working folder, under the first free name."""
        table = self.tables[self["data"]]
        scaling = "standardized" if self["standardize"] else "not standardized"
        text = textwrap.fill(f"Data: {table.name}; {scaling}. {self._outcome(table)}", 85)
        caption = self.figure.text(0.02, 1.03, plain(text), va="bottom")
        paths = (Path(f"{self['method']}-search-{n}.png") for n in itertools.count(1))
        path = next(path for path in paths if not path.exists(follow_symlinks=False))
        try:
            with path.open("xb") as file:  # "x" fails rather than overwrite
                self.figure.savefig(file, format="png", dpi=CSS_DPI * DENSITY, bbox_inches="tight")
            self.say(f"Saved as {path.resolve()}")
        except OSError as error:
            self.say(f"The plot was not saved in {Path.cwd()}: {error.strerror}.")
        caption.remove()
