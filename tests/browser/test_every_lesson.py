import pytest
from playwright.sync_api import expect

from tests.discovery import notebooks

pytestmark = pytest.mark.browser

WIDGET = "application/vnd.jupyter.widget-view+json"
# nbval runs the lessons on all of MNIST. Running them here as well would double the tests' time.
QUICK = {name: lesson for name, lesson in notebooks().items() if name[:2] not in ("04", "07", "08")}


@pytest.mark.parametrize("name", QUICK)
def test_run_all_shows_every_widget_and_no_error(lab, name):
    outputs = [output for cell in QUICK[name].cells for output in cell.get("outputs", [])]
    n_widgets = sum(WIDGET in output.get("data", {}) for output in outputs)
    lab.run(name)
    expect(lab.page.locator(".jp-OutputArea-output > .jupyter-widgets")).to_have_count(n_widgets)
    for explorer in lab.page.locator(".knnlab-explorer").all():
        expect(explorer.locator("img").first).not_to_have_js_property("naturalWidth", 0)
        assert explorer.bounding_box()["height"] <= 590, "the room there is at 1280 × 720"


def test_the_first_slider_changes_the_answer(lab):
    lab.run("00_start_here.ipynb")
    explorer = lab.explorer("Lookalikes")
    expect(explorer.get_by_role("status")).to_contain_text("KNN answers 7")
    explorer.get_by_role("slider").press("ArrowRight")
    expect(explorer.get_by_role("status")).to_contain_text("KNN answers 6")
