import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CODE = "from knnlab.widgets.table_picker import TablePicker\npicker = TablePicker()\npicker"
TABLE = b"size,<b>$kind$</b>,cost\n1.5,a,10\n2.5,b,20\n3.5,a,35\n"


def upload(lab, picker, content):
    with lab.page.expect_file_chooser() as chooser:
        picker.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": content})


def test_an_upload_fills_the_target_menu_and_overwrites_nothing(lab):
    lab.run_code("upload.ipynb", CODE)
    picker = lab.explorer("TablePicker")
    status = picker.get_by_role("status")
    upload(lab, picker, b"size,cost\n")
    expect(status).to_contain_text("mine.csv could not be used")

    upload(lab, picker, TABLE)
    expect(status).to_contain_text("Saved as uploads/mine-2.csv")
    picker.get_by_role("combobox").select_option(index=1)
    expect(picker.get_by_role("combobox")).to_have_value("<b>$kind$</b>")
    assert (lab.folder / "uploads/mine.csv").read_bytes() == b"size,cost\n"
    assert (lab.folder / "uploads/mine-2.csv").read_bytes() == TABLE


def test_a_file_over_the_limit_is_refused_and_one_at_the_limit_outlasts_run_all(lab):
    lab.run_code("limit.ipynb", CODE.replace("TablePicker()", "TablePicker('limit')"))
    picker = lab.explorer("TablePicker")
    status = picker.get_by_role("status")
    largest = b"size,cost\n" + b"1.5,2\n2,3\n" * 999_999
    upload(lab, picker, largest + b"\n")
    expect(status).to_contain_text("mine.csv is over 10 MB")
    upload(lab, picker, largest)
    expect(status).to_contain_text("Saved as limit/mine.csv")

    lab.run_code("again.ipynb", CODE.replace("TablePicker()", "TablePicker('limit')"))
    picker = lab.explorer("TablePicker")
    expect(picker.get_by_role("status")).to_contain_text("Saved as limit/mine.csv")
    picker.get_by_role("button", name="Forget the upload").click()
    expect(picker.get_by_role("status")).to_contain_text("Nothing is uploaded")


def test_the_threshold_moves_by_keyboard(lab):
    lab.run_code("threshold.ipynb", "from knnlab.widgets.threshold import Threshold\nThreshold()")
    explorer = lab.explorer("Threshold")
    explorer.locator(".knnlab-threshold").get_by_role("slider").press("Home")
    expect(explorer.get_by_role("status")).to_contain_text("Recall 100%")
