"""`study`, from a file to its score. No other library does the same job."""

from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Case
from benchmarks.readers import table
from knnlab.workflow import study


def scored(folder: TemporaryDirectory) -> Callable[[], float]:
    def call() -> float:
        with redirect_stdout(StringIO()):  # its progress bar would break up the table
            return study(Path(folder.name, "data.csv"), "label").test_error

    return call


CASES = [
    Case(f"study, {n_rows:,} × {n_features:,}", None, partial(table, n_rows, n_features), scored)
    for n_rows, n_features in [(1_000, 20), (300, 2_000), (50_000, 12)]
]
