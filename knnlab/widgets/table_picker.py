"""An upload button and a target menu, for running lesson 9 on a file without typing its name."""

import html
import itertools
import os
from pathlib import Path, PureWindowsPath
from typing import Any

import ipywidgets as widgets
import pandas as pd

from knnlab import read_table
from knnlab.datasets.tables import read_frame
from knnlab.widgets.controls import menu
from knnlab.workflow.tidying import name_of


class TablePicker:
    """Saves an uploaded table in `folder`, and lets the learner say which column to predict."""

    def __init__(self, folder: str | Path = "uploads") -> None:
        self.folder = Path(folder)
        self.path: Path | None = None
        self.problem: str | None = None
        self.upload = widgets.FileUpload(description="Upload a table", layout={"width": "190px"})
        self.target = menu("target", None, [], width=400)
        self.target.disabled = True
        self.status = widgets.HTML()
        self.upload.observe(self._on_upload, "value")
        self.target.observe(self._on_target, "value")
        self.widget = widgets.VBox([widgets.HBox([self.upload, self.target]), self.status])
        self.widget.add_class("knnlab-TablePicker")
        self._say("Nothing is uploaded, so the next cell reads the file that it names.")

    def read(self) -> tuple[pd.DataFrame, pd.Series] | None:
        """X and y of the uploaded table, or None if there has been no upload."""
        if self.problem:  # going on with some other file would pass for success
            raise ValueError(f"{self.problem} Upload again, or rerun the upload cell to clear it.")
        return read_table(self.path, self.target.value) if self.path else None

    def _on_upload(self, _: Any) -> None:
        if not self.upload.value:
            return
        file = self.upload.value[0]
        self.upload.value = ()  # so that a mended file of the same name counts as a change
        self.path = self.problem = None
        self.target.options, self.target.disabled = [], True
        try:
            path = save_as_new(self.folder, file["name"], bytes(file["content"]))
            columns = read_frame(path).columns
        except Exception as error:  # in a widget's callback, it would vanish into the log
            self.problem = f"{file['name']} could not be used. {error}"
            self._say(
                f"{self.problem} To pass an option, rerun this cell, and name the file in the next "
                f"one: uploads are in the folder {self.folder.as_posix()!r}."
            )
            return
        self.path = path
        self.target.options = [
            (name_of(name), name if isinstance(name, str) else place)
            for place, name in enumerate(columns)
        ]
        self.target.index, self.target.disabled = len(columns) - 1, False

    def _on_target(self, _: Any) -> None:
        if self.path and self.target.value is not None:
            self._say(
                "Saved. Check the target, click the next cell, and choose Run → Run Selected Cell "
                "and All Below. Rerunning this cell forgets the upload, so to keep your choice, "
                f"write read_table({self.path.as_posix()!r}, {self.target.value!r}) there."
            )

    def _say(self, message: str) -> None:
        self.message = message
        style = "font-size: 15px; line-height: 22px; max-width: 780px"
        self.status.value = f'<div role="status" style="{style}">{html.escape(message)}</div>'

    def __repr__(self) -> str:
        return f"An upload button and a target menu. {self.message}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self.widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}


def save_as_new(folder: Path, name: str, content: bytes) -> Path:
    """Save as `name`, or as name-2, name-3, ... if another file has it. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    stem, dot, endings = PureWindowsPath(name).name.partition(".")  # splits at / and at \
    for number in itertools.count(1):
        path = folder / f"{stem or 'table'}{f'-{number}' if number > 1 else ''}{dot}{endings}"
        if not os.path.lexists(path):
            with path.open("xb") as file:
                file.write(content)
        if path.is_file() and path.read_bytes() == content:
            break
    return path
