"""Make figures and show them. They stay out of pyplot, so none is left open or shown twice."""

import html
import struct
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from zlib_ng import zlib_ng as zlib  # five times as quick as Python's own

from knnlab.plots.style import CSS_DPI, DENSITY, WIDTH


def new_figure(height: float = 3.8, width: float = WIDTH) -> Figure:
    """An empty figure, sized in inches."""
    figure = Figure((width, height), dpi=CSS_DPI * DENSITY, layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def panels(columns: int = 1, rows: int = 1, height: float = 3.8, **options: Any) -> Any:
    """The Axes of a new figure: one, or an array of them. Options go to `Figure.subplots`."""
    return new_figure(height).subplots(rows, columns, **options)


def axes_or_new(ax: Axes | None, height: float = 3.8) -> Axes:
    """The Axes that the caller gave, or one on a new figure."""
    return panels(height=height) if ax is None else ax


def show(axes: Axes | np.ndarray, alt: str, title: str | None = None) -> None:
    """Display the figure that holds the Axes. `alt` describes it for readers who cannot see it."""
    all_axes = np.ravel(np.asarray(axes))
    figure = all_axes[0].get_figure(root=True)
    if title is not None:
        (all_axes[0].set_title if len(all_axes) == 1 else figure.suptitle)(title)
    figure.canvas.draw()
    data, metadata = still(figure, alt)
    display(data, metadata=metadata, raw=True)
    # JupyterLab drops an image's own alt text, so screen readers get it from an empty element.
    display({"text/html": f'<div role="img" aria-label="{html.escape(alt)}"></div>'}, raw=True)


def still(figure: Figure, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A drawn figure as a notebook output: its data and its metadata."""
    size = {"width": round(figure.get_figwidth() * CSS_DPI), "alt": alt}
    return {"image/png": to_png(figure, effort=6), "text/plain": alt}, {"image/png": size}


def to_png(figure: Any, effort: int) -> bytes:
    """A drawn figure's pixels as a PNG. Effort 1 is the quickest, and 9 the smallest.

    Pillow would try five filters on every line, which suits photographs. For a figure's flat
    colors that takes twice as long, and the file is no smaller.
    """
    pixels = np.asarray(figure.canvas.buffer_rgba())
    height, width, _ = pixels.shape
    no_filter = np.zeros((height, 1), np.uint8)
    lines = np.hstack([no_filter, pixels.reshape(height, -1)])
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)  # 8 bits a color, and RGBA
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(lines.data, effort), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
