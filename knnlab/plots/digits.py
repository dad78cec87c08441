"""Small square pictures, such as handwritten digits, side by side."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knnlab.plots.figures import axes_or_new
from knnlab.plots.style import INK, WIDTH, plain

GAP, CAPTION = 0.1, 0.36  # between pictures, and below them, as shares of a picture's side
PAPER = 243  # a light gray, which shows where a picture ends


def gallery(
    images: ArrayLike,
    captions: Sequence[Any] = (),
    ax: Axes | None = None,
    columns: int = 10,
    colors: Sequence[str] = (),
    lines: int | None = None,
) -> Axes:
    """Rows of pixels (0 to 255) as pictures, `columns` to a line, each over its caption.

    `colors` are the captions'. `lines` keeps room for so many lines, however few pictures come.
    """
    rows = np.atleast_2d(images)
    side = math.isqrt(rows.shape[1])
    lines = lines or math.ceil(len(rows) / columns)
    across, down = (
        side + round(GAP * side),
        side + round((CAPTION if len(captions) else GAP) * side),
    )
    # One image for all the pictures is far quicker to draw than an Axes for each.
    sheet = np.full((lines * down, columns * across), 255, np.uint8)
    ax = axes_or_new(ax, height=0.5 + WIDTH * sheet.shape[0] / sheet.shape[1])
    for place, row in enumerate(rows):
        top, left = place // columns * down, place % columns * across
        sheet[top : top + side, left : left + side] = (PAPER * (1 - row / 255)).reshape(side, side)
        if len(captions):
            color = colors[place] if len(colors) else INK
            spot = left + side / 2, top + side + 0.5
            ax.text(*spot, plain(captions[place]), color=color, ha="center", va="top")
    ax.imshow(np.dstack([sheet] * 3), interpolation="nearest")
    ax.set(xlim=(-0.5, sheet.shape[1] - 0.5), ylim=(sheet.shape[0] - 0.5, -0.5))
    ax.set_axis_off()
    return ax
