"""Draw a digit, and see it prepared, searched for and voted on."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knnlab import KNNClassifier, load_mnist
from knnlab.images.handwriting import PEN, SIDE, as_drawn, like_mnist
from knnlab.plots.digits import as_pixels, gallery
from knnlab.plots.style import GRAY, INK, KNN, plain
from knnlab.scratch import vote
from knnlab.validation import as_column
from knnlab.widgets.parts.controls import float_slider, slider, switch
from knnlab.widgets.parts.explorer import Explorer
from knnlab.widgets.parts.labeled_rows import given_or
from knnlab.widgets.parts.sketchpad import Sketchpad

LARGEST_K = 9
PAD = 2.85  # inches
INK_FOR_PEN = 0.01  # of the pad's width, for each pixel of the pen's
# A small 2 in a corner, as x and y in hundredths of the pad.
_TWO = [12, 15, 15, 10, 21, 8, 27, 10, 29, 16, 26, 24, 19, 32, 11, 38, 22, 37, 34, 38]
EXAMPLE = [(np.reshape(_TWO, (-1, 2)) / 100).tolist()]


class DrawDigit(Explorer):
    """Your own drawing as the query, among MNIST's training images or your own 28 × 28 ones."""

    title = "Draw a digit"
    main_sliders = ()

    def __init__(self, X: ArrayLike | None = None, y: ArrayLike | None = None) -> None:
        super().__init__(height=3.3)
        X, y = given_or(lambda: load_mnist()[::2], X, y)
        images = as_pixels(X, "X")
        if images.shape[1] != SIDE**2:
            raise ValueError(f"X must hold 28 × 28 images, 784 pixels each, not {images.shape[1]}.")
        self.labels = as_column(y, len(images))
        largest_k = min(LARGEST_K, len(images))
        self.model = KNNClassifier(largest_k).fit(images, self.labels)
        self._searched = np.empty(0)

        self.figure.set_layout_engine("none")  # the pad has to know where its Axes will be
        self.paper = self._axes(0.05, 0.1, PAD, PAD)
        self.seen = self._axes(3.65, 1.75, 1.2, 1.2)
        self.votes = self._axes(3.45, 0.45, 1.7, 0.95)
        self.nearest = self._axes(5.35, 0.05, 2.4, 2.9)
        self.pad = Sketchpad(self.paper, EXAMPLE)
        self.pad.observe(lambda _: self.refresh(), "strokes")
        self.start(
            self.pad,
            prepare=switch("crop, scale and center", True, width=254),
            k=slider("k", min(4, largest_k), 1, largest_k),
            pen=float_slider("pen width", PEN, 1, 6, 0.5),
        )

    def _axes(self, left: float, bottom: float, width: float, height: float) -> Axes:
        """An Axes placed in inches."""
        across, up = self.figure.get_size_inches()
        return self.figure.add_axes((left / across, bottom / up, width / across, height / up))

    def stage(self) -> None:
        self.paper.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], facecolor="#f3f3f3")
        self.paper.spines[:].set_visible(False)
        self.paper.set_title("Draw here")
        self.seen.set_title("The query")
        self.nearest.set_title("Its neighbors")
        self.nearest.set_axis_off()
        classes = self.model.classes_
        self.votes.set_xticks(range(len(classes)), [plain(label) for label in classes])
        self.votes.set(xlim=(-0.6, len(classes) - 0.4), ylim=(0, LARGEST_K), yticks=[0, 3, 6, 9])
        self.votes.set(xlabel="label", ylabel="votes")

    def draw(self) -> str:
        strokes, k = self.pad.strokes, self["k"]
        self.pad.ink = INK_FOR_PEN * self["pen"]
        if not strokes:
            gallery(np.zeros(SIDE**2), ax=self.seen, columns=1)
            self.votes.set_title("")
            return "Draw a digit in the gray square. It is read each time that you lift the pen."
        query = (like_mnist if self["prepare"] else as_drawn)(strokes, self["pen"])
        if not np.array_equal(query, self._searched):  # one search serves every k
            self._searched, self._neighbors = query, self.model.kneighbors([query])
        distances, rows = (table[:, :k] for table in self._neighbors)
        labels = self.labels[rows[0]].tolist()
        answer = vote(labels)

        line = {"color": INK, "linewidth": 72 * PAD * self.pad.ink, "solid_capstyle": "round"}
        for stroke in strokes:  # hidden under the pad, but a saved picture has no pad
            self.paper.plot(*np.transpose(stroke), **line)
        gallery(query, ax=self.seen, columns=1)
        colors = [KNN if label == answer else GRAY for label in labels]
        gallery(self.model.index_.rows[rows[0]], labels, self.nearest, 3, colors, lines=3)
        for place, label in enumerate(self.model.classes_):
            if label in labels:
                self.votes.bar(place, labels.count(label), color=KNN if label == answer else GRAY)
        self.votes.set_title(f"Answer: {plain(answer)}")
        return (
            f"KNN answers {answer}, with {labels.count(answer)} of {k} votes. The nearest of the "
            f"{len(self.labels):,} training images is at distance {distances[0, 0]:,.0f}."
        )
