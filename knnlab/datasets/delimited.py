"""A file of separated values: its rows as text, and its table as pandas parses it."""

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterator
from itertools import islice

import pandas as pd

from knnlab.datasets import files
from knnlab.datasets.cells import MISSING
from knnlab.datasets.files import BadFile, PathLike
from knnlab.datasets.layout import Row

SEPARATORS = [",", ";", "\t", " ", "|"]
MOST_COLUMNS = 100_000
SAMPLE_ROWS, SAMPLE_CELLS = 20, 4_000  # the first rows go on until they have passed both


class Delimited:
    """The unpacked bytes of a text file or a workbook, ready to be read more than once."""

    def __init__(
        self, path: PathLike, data: bytes, sep: str | None, encoding: str | None, sheet: str | None
    ) -> None:
        if files.is_workbook(data):
            data, sep, encoding = files.sheet_as_csv(path, data, sheet), ",", "utf_8"
        self.path, self.data = path, data
        self.encoding = encoding or files.encoding_of(path, data)
        self.separator = sep or self._find_separator()

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything, with their cells stripped."""
        lines = self._lines()
        spaced = self.separator == " "
        source = (line.strip().replace("\t", " ") for line in lines) if spaced else lines
        reader, line = csv.reader(source, delimiter=self.separator, skipinitialspace=True), 1
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    yield Row(line, cells)
                line = reader.line_num + 1
        except csv.Error as error:
            raise BadFile(self.path, f"{error}. Look for an unclosed quote.", line) from None

    def first_rows(self) -> list[Row]:
        """Enough rows to show how the file is written."""
        rows, n_cells = [], 0
        for row in self.rows():
            if len(row.cells) > MOST_COLUMNS:
                problem = f"this row is over the limit of {MOST_COLUMNS:,} columns. Use fewer."
                raise BadFile(self.path, problem, row.line)
            rows.append(row)
            n_cells += len(row.cells)
            if len(rows) >= SAMPLE_ROWS and n_cells >= SAMPLE_CELLS:
                break
        if not rows:
            raise BadFile(self.path, "the file is empty. Save or download it again.")
        return rows

    def parse(self, line: int, width: int, decimal: str, text: Collection[int]) -> pd.DataFrame:
        """The first `width` columns from that line on. Columns in `text` are left as text."""
        lines = self._lines()
        for _ in range(line - 1):
            next(lines)
        # A column that changes type partway is the caller's to find. pandas would only warn.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                lines,
                sep=r"\s+" if self.separator == " " else self.separator,
                names=range(width),
                decimal=decimal,
                dtype=dict.fromkeys(text, str) or None,
                na_values=MISSING,
                keep_default_na=False,
                skipinitialspace=True,
            )

    def check_widths(self, line: int, width: int) -> None:
        """Refuse the first row, from that line on, that has too few cells or too many."""
        for row in self.rows():
            if row.line >= line and not row.extent <= width <= len(row.cells):
                count = len(row.cells) if len(row.cells) < width else row.extent
                raise BadFile(
                    self.path,
                    f"this row has {count} cells, but the table has {width} columns. If the file "
                    "is cut off, get it again. Otherwise mend the row or the header, delete any "
                    "title or note, or pass sep=.",
                    row.line,
                )

    def line_of(self, first_line: int, position: int) -> int:
        """The line of the row at this position, counting the rows from `first_line`."""
        rows = (r for r in self.rows() if r.line >= first_line and set(r.cells) - set(MISSING))
        return next(islice(rows, position, None)).line

    def ends_in_mid_line(self) -> bool:
        """Whether the last line lacks a line ending."""
        return not self.data[-8:].rstrip(b"\0").endswith((b"\n", b"\r"))

    def _lines(self) -> io.TextIOWrapper:
        encoding = "utf_8_sig" if self.encoding in ("utf_8", "utf-8") else self.encoding
        return io.TextIOWrapper(io.BytesIO(self.data), encoding)

    def _find_separator(self) -> str:
        from clevercsv import Detector

        lines = [line for line in self._lines().readlines(2**16) if line.strip()][:SAMPLE_ROWS]
        # The lower lines are clear of any title. Spaces that only pad are taken out.
        sample = "\n".join(line.strip(" \n")[: 2**16] for line in lines[-8:])
        sample = re.sub(r" ?([,;|\t]) ?", r"\1", re.sub(" +", " ", sample))
        dialect = Detector().detect(sample, delimiters=SEPARATORS) if sample else None
        return (dialect and dialect.delimiter) or ","
