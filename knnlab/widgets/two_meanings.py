"""Lesson 10's first explorer: one request's neighbors by its words, and by its embedding."""

import textwrap
from functools import cache
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from sklearn.feature_extraction.text import TfidfVectorizer

from knnlab import KNNClassifier
from knnlab.datasets import load_requests
from knnlab.metrics import Neighbors
from knnlab.plots.style import BLUE, GRAY, plain
from knnlab.widgets.parts.controls import TWO_THIRDS, menu, slider, text_box
from knnlab.widgets.parts.explorer import Explorer
from knnlab.words.embeddings import EXAMPLES, embed
from knnlab.words.neighbors import sparse_neighbors, vote

MOST_K = 10


class TwoMeanings(Explorer):
    """Pick or type a request. `folder` holds the model, if it is not to come from the hub."""

    title = "Two meanings of near"

    def __init__(self, folder: str | Path | None = None) -> None:
        super().__init__(height=3.9)
        self.train = load_requests().query("split == 'train' and intent != 'oos'")
        self.tfidf, self.folder = TfidfVectorizer(smooth_idf=False), folder
        self.words = self.tfidf.fit_transform(self.train.text)
        self.model = KNNClassifier(MOST_K, metric="cosine")
        self.model.fit(embed(self.train.text), self.train.intent)
        # One search of a request serves every k.
        self._by_words, self._by_meaning = cache(self._search_words), cache(self._search_meanings)
        self.left, self.right = self.figure.subplots(1, 2, subplot_kw={"ylim": (MOST_K, 0)})
        pick = menu("request", EXAMPLES[0], EXAMPLES, TWO_THIRDS)
        typed = text_box("or type", hint="your own request, then Enter")
        pick.observe(lambda _: setattr(typed, "value", ""), "value")
        self.start(request=pick, k=slider("k", MOST_K, 1, MOST_K), typed=typed)

    def stage(self) -> None:
        for ax in self.figure.axes:
            ax.set_title(" ")  # so that the layout leaves room for one
            ax.set_axis_off()

    def draw(self) -> str:
        text = self["typed"].strip() or self["request"]
        said = self._list("TF-IDF", *self._by_words(text), self.left)
        try:
            found = self._by_meaning(text)
        except (ImportError, OSError, ValueError) as error:
            self.right.set_title("No embedding")
            return f"{said} {error}"
        return f"{said} {self._list('Embedding', *found, self.right)}"

    def _search_words(self, text: str) -> Neighbors:
        return sparse_neighbors(self.words, self.tfidf.transform([text]), MOST_K)

    def _search_meanings(self, text: str) -> Neighbors:
        if text not in EXAMPLES:
            self.say("Embedding your request. The first one may download the model.")
        return self.model.kneighbors(embed([text], self.folder))

    def _list(self, name: str, distances: np.ndarray, rows: np.ndarray, ax: Axes) -> str:
        near = np.flatnonzero(distances[0, : self["k"]] < 1)  # at 1, a row shares no word
        distances, found = distances[0, near], self.train.iloc[rows[0, near]]
        if found.empty:
            ax.set_title(f"{name}: no answer")
            return f"{name}: none of these words is in the vocabulary."
        winner = vote(distances, found.intent.to_numpy())
        for place, (text, intent, _) in enumerate(found.itertuples(index=False)):
            look: dict = {"color": BLUE, "weight": "bold"} if intent == winner else {"color": GRAY}
            ax.text(0, place + 0.45, f"{distances[place]:.2f}  {intent}", size=10, **look)
            ax.text(0.1, place + 0.9, plain(textwrap.shorten(text, 46, placeholder="…")), size=10)
        ax.set_title(f"{name}: {winner}")
        return f"{name}: {winner}, with {sum(found.intent == winner)} of {len(found)} neighbors."
