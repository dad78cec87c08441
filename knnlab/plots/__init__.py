"""The course's figures. A plot function takes results and an Axes, and returns the Axes.

Importing this package gives matplotlib the course's look. Each module holds one topic's plots.
"""

from knnlab.plots.figures import panels, show

__all__ = ["panels", "show"]
