"""Lesson 7's tree, worked by keyboard and mouse in JupyterLab."""

import pytest
from playwright.sync_api import expect

from knnlab.widgets.tree_cells import TreeCells

pytestmark = pytest.mark.browser


def test_the_query_follows_the_keyboard_and_a_drag(lab):
    lab.run_code("tree.ipynb", "from knnlab.widgets.tree_cells import TreeCells\nTreeCells()")
    explorer, twin = lab.explorer("TreeCells"), TreeCells()
    status = explorer.get_by_role("status")
    expect(explorer.locator(".knnlab-pointer")).to_be_visible()

    explorer.locator(".knnlab-up").get_by_role("slider").press("ArrowRight")
    twin.move(twin["across"], twin["up"] + twin.step)
    expect(status).to_have_text(twin.summary)

    box, mouse = explorer.locator("img").bounding_box(), lab.page.mouse

    def on_screen(point):
        across, up = (twin.map.transData - twin.figure.transFigure).transform(point)
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    mouse.move(*on_screen((0.1, 0.9)))
    mouse.down()
    mouse.move(*on_screen((0.8, 0.3)), steps=20)
    mouse.up()
    twin.move(0.8, 0.3)
    expect(status).to_have_text(twin.summary)
