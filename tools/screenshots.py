"""Run a lesson in a real browser, and save what a learner sees: each explorer, or every screen."""

import argparse
import tempfile
from pathlib import Path

from knnlab.launch import lessons
from tools.lab import Lab, open_lab


def shoot(lab: Lab, lesson: str, folder: Path, every_screen: bool) -> None:
    lab.run(lesson)
    lab.page.wait_for_timeout(2000)  # for the last widgets to load
    print(f"{lesson}: errors shown: {lab.errors().all_inner_texts()}")
    for number, explorer in enumerate(lab.page.locator(".knnlab-explorer").all()):
        explorer.evaluate("element => element.scrollIntoView({block: 'center'})")
        lab.page.screenshot(path=folder / f"{lesson[:2]}-explorer{number}.png", scale="css")
    if every_screen:
        panel = lab.page.locator(".jp-WindowedPanel-outer")
        for number, top in enumerate(range(0, panel.evaluate("panel => panel.scrollHeight"), 560)):
            panel.evaluate("(panel, top) => panel.scrollTo(0, top)", top)
            lab.page.screenshot(path=folder / f"{lesson[:2]}-screen{number:02}.png", scale="css")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every-screen", action="store_true")
    options = parser.parse_args()
    if options.notebook.resolve() not in lessons():
        parser.error(f"{options.notebook} is not one of the lessons in notebooks/.")
    with tempfile.TemporaryDirectory() as home, open_lab(Path(home)) as opened:
        shoot(opened, options.notebook.name, options.folder, options.every_screen)
