"""What every explorer shares: controls, one figure that lasts, and a line of text about it.

Most of the time that matplotlib takes goes into axes, ticks and labels. So those are painted once,
as a backdrop, and a control's move only paints what changed on top of a copy of it.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any, ClassVar

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.layout_engine import ConstrainedLayoutEngine

from knnlab.plots.figures import new_figure, to_png
from knnlab.plots.style import CSS_DPI, WIDTH
from knnlab.progress import show_progress
from knnlab.widgets.parts.canvas import QuickCanvas
from knnlab.widgets.parts.panel import Panel, line_of
from knnlab.widgets.parts.picture import Picture

FEWEST_PIXELS, MOST_PIXELS = 400, 3840  # across a picture
TEXT_HEIGHT = 110  # of the controls and the status line, in pixels, when the picture is 780 wide
AROUND = 200  # pixels of a window's height that go to JupyterLab's bars, and a line of the lesson


class Explorer:
    """Subclass this: add Axes to `self.figure`, write `stage` and `draw`, and call `start`.

    Each control is in `self.controls` under its name, and `self["k"]` is that control's value.
    A move calls `limit`, `calculate`, `stage` (only if the backdrop is `stale`) and `draw`.
    """

    title: ClassVar[str]
    restage_on: ClassVar[tuple[str, ...]] = ()  # the controls that change the backdrop
    main_sliders: ClassVar[tuple[str, ...]] = ("k",)  # the one or two that make its point

    def __init__(self, height: float = 3.6) -> None:
        self.figure = new_figure(height)
        self._canvas = QuickCanvas(self.figure)
        self.image = Picture(alt=self.title, shape=WIDTH / height)
        self.controls: dict[str, widgets.Widget] = {}
        self.summary = ""
        self.stale = True
        self._staged: list[Artist] = []
        self._drawn: list[Artist] = []
        self._holding = False

    def limit(self) -> None:
        """Narrow any control whose valid values depend on another's."""

    def calculate(self) -> None:
        """Find whatever both `stage` and `draw` need. Set `stale` if it changes the backdrop."""

    def stage(self) -> None:
        """Paint the backdrop: limits, labels, legends, and whatever no slider moves."""

    def draw(self) -> str:
        """Add what the controls decide, and say in a sentence or two what the picture shows.

        Artists added here are removed before the next call, and Axes titles may be set anew.
        Limits, ticks and labels belong in `stage`.
        """
        raise NotImplementedError

    def start(self, overlay: widgets.Widget | None = None, **controls: widgets.Widget) -> None:
        """Lay out the controls above the picture, and draw it. `overlay` lies over the picture."""
        self.controls = controls
        for name, control in controls.items():
            control.add_class(f"knnlab-{name}")
            if control.has_trait("value"):
                control.observe(lambda _, name=name: self.refresh(name in self.restage_on), "value")
        layers = widgets.Box([self.image, overlay] if overlay else [self.image])
        layers.add_class("knnlab-layers")
        self.widget = Panel(type(self).__name__, line_of(*controls.values()), layers)
        self.widget.add_class("knnlab-explorer")
        # As wide as there is room for, short of growing taller than the window.
        shape = WIDTH / (self.figure.get_figheight() + TEXT_HEIGHT / CSS_DPI)
        self.widget.layout.max_width = f"max(720px, (100vh - {AROUND}px) * {shape:.3f})"
        self.image.observe(self._resize, "pixels")
        self.refresh()

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def refresh(self, restage: bool = False) -> None:
        """Bring the picture and its text up to date with the controls."""
        self.stale |= restage
        if self._holding:
            return
        with self.together():  # `limit` may move controls
            self.limit()
            self.calculate()
            _remove(self._drawn)
            if self.stale:
                _remove(self._staged)
                with self._collecting(self._staged):
                    self.stage()
                for ax in self.figure.axes:
                    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # which ends autoscaling
            with self._collecting(self._drawn):
                self.summary = self.draw()
        self._paint(self.stale)
        self.stale = False
        self.say(self.summary)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Inside this block, controls can be set without a refresh for each. Refresh after it."""
        was_holding, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = was_holding

    def say(self, text: str) -> None:
        """Show the text under the picture, until the next move."""
        self.widget.say(text)

    def waiting(self) -> AbstractContextManager[None]:
        """Inside this block, long calls draw their progress bars in the status line."""
        return show_progress(SimpleNamespace(write=self._say_progress))

    def _say_progress(self, bar: str) -> None:
        if bar.strip():
            self.say(bar.strip())

    def _resize(self, change: Any) -> None:
        """Paint one pixel for each of the screen's: fewer would blur, and more would be slow."""
        pixels = min(max(change.new, FEWEST_PIXELS), MOST_PIXELS)
        self.figure.set_dpi((pixels + 0.01) / WIDTH)  # the canvas rounds its width down
        self._paint(with_backdrop=True)

    def _paint(self, with_backdrop: bool) -> None:
        canvas = self._canvas
        titles = [ax.title for ax in self.figure.axes]
        if isinstance(layout := self.figure.get_layout_engine(), ConstrainedLayoutEngine):
            layout.execute(self.figure)  # only once, so that nothing jumps
            self.figure.set_layout_engine("none")
        moving = [*sorted(self._drawn, key=lambda artist: artist.get_zorder()), *titles]
        if with_backdrop:
            shown = [artist for artist in moving if artist.get_visible()]
            for artist in shown:
                artist.set_visible(False)
            canvas.draw()
            self._backdrop = canvas.copy_from_bbox(self.figure.bbox)
            legends = filter(None, (ax.get_legend() for ax in self.figure.axes))
            self._legends = [canvas.copy_from_bbox(one.get_frame().get_bbox()) for one in legends]
            for artist in shown:
                artist.set_visible(True)
        canvas.restore_region(self._backdrop)
        for artist in moving:
            canvas.paint(artist)
        for legend in self._legends:  # on top again, so that no line runs through one
            canvas.restore_region(legend)
        self.image.value = to_png(self.figure, effort=2)

    @contextmanager
    def _collecting(self, added: list[Artist]) -> Iterator[None]:
        before = set(self._artists())
        try:
            yield
        finally:
            added += [artist for artist in self._artists() if artist not in before]

    def _artists(self) -> list[Artist]:
        return [child for part in [self.figure, *self.figure.axes] for child in part.get_children()]

    def __repr__(self) -> str:
        return f"{self.title}. {self.summary}"

    def _ipython_display_(self) -> None:
        self.widget.show(repr(self), self.figure)


def _remove(artists: list[Artist]) -> None:
    while artists:
        artist = artists.pop()
        if artist.axes:  # bars and error bars are also listed in containers, which would pile up
            artist.axes.containers.clear()
        artist.remove()
