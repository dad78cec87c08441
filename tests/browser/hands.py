"""Open an explorer in JupyterLab, and work it as a learner would."""

from playwright.sync_api import expect


def open_explorer(lab, kind):
    name = kind.__name__
    lab.run_code(f"{name}.ipynb", f"from {kind.__module__} import {name}\n{name}()")
    explorer = lab.explorer(name)
    expect(explorer.locator(".knnlab-pointer")).to_be_visible()
    return explorer, explorer.get_by_role("status")


def on_screen(explorer, ax, point):
    """Where a point in data units is on the page. `ax` is from a twin of the explorer."""
    across, up = (ax.transData - ax.figure.transFigure).transform(point)
    box = explorer.locator("img").bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def press(explorer, control, key, times=1):
    for _ in range(times):
        explorer.locator(f".knnlab-{control}").get_by_role("slider").press(key)
