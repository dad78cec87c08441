"""What the learner waits for in JupyterLab: from the key or the mouse to the answer on the page."""

import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Locator

from tools.lab import CHROMIUM, Lab, open_lab

# Timed inside the page, so that the driver's own delays do not count.
WATCH = """explorer => {
    for (const name of ["keydown", "pointerup"])
        document.addEventListener(name, () => window.acted = performance.now(), true);
    new MutationObserver(() => window.changed = performance.now())
        .observe(explorer.querySelector("img"), {attributeFilter: ["src"]});
}"""


def opened(lab: Lab, module: str, name: str) -> Locator:
    lab.run_code(f"{name}.ipynb", f"from knnlab.widgets.{module} import {name}\n{name}()")
    explorer = lab.explorer(name)
    explorer.evaluate(WATCH)
    return explorer


def report_wait(lab: Lab, label: str, act: Callable[[int], None]) -> None:
    """The time from the last action to the last new picture, which a backlog would put off."""
    waits = []
    for turn in range(7):
        act(turn)
        lab.page.wait_for_timeout(1500)
        waits.append(lab.page.evaluate("window.changed - window.acted"))
    print(f"| {label} | {statistics.median(waits):.0f} ms |", flush=True)


def drag(lab: Lab, over: Locator, path: list[tuple[float, float]], steps: int) -> None:
    """Press, move and release, through points given as shares of the element's size."""
    box, mouse = over.bounding_box(), lab.page.mouse
    first, *rest = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in path]
    mouse.move(*first)
    mouse.down()
    for point in rest:
        mouse.move(*point, steps=steps)
    mouse.up()


def report() -> None:
    if not CHROMIUM:
        print("No browser: put Chromium on the PATH, or its path in CHROMIUM.")
        return
    print("| in JupyterLab | median wait |\n|---|--:|")
    with tempfile.TemporaryDirectory() as home, open_lab(Path(home)) as lab:
        explorer = opened(lab, "decision_regions", "DecisionRegions")
        handle = explorer.locator(".knnlab-k").get_by_role("slider")
        report_wait(lab, "an arrow key on k, Decision regions", lambda _: handle.press("ArrowUp"))

        def across(turn: int) -> None:
            track = explorer.locator(".knnlab-k .noUi-base")
            drag(lab, track, [(turn % 2, 0.5), (1 - turn % 2, 0.5)], steps=60)

        report_wait(lab, "the end of a fast drag of that slider", across)
        assert "k = 112," in explorer.get_by_role("status").inner_text()

        pad = opened(lab, "draw_digit", "DrawDigit").locator("canvas")
        seven = [(0.3, 0.2), (0.7, 0.2), (0.45, 0.8)]
        report_wait(lab, "a drawn digit, against 60,000", lambda _: drag(lab, pad, seven, steps=8))
