"""From a path to bytes, with the options that say how to read them and the error that asks."""

import io
import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from zlib_ng import gzip_ng, zlib_ng

type PathLike = str | os.PathLike[str]

LARGEST_FILE = 2 * 2**30  # bytes, unpacked. MNIST as a CSV of long floats takes just over half.


@dataclass
class Options:
    """What the user says of a file. The rest is worked out from it, or asked."""

    header: bool | None = None  # whether the first row holds names
    index: bool | None = None  # whether to drop the first column, as row numbers
    totals: bool | None = None  # whether to drop first or last rows that sum up the others
    skip: int | None = None  # how many lines stand above the table
    text: Collection[str | int] = ()  # columns whose cells are kept as written
    missing: Collection[str] = ()  # more ways to write a missing value
    sep: str | None = None  # " " stands for runs of spaces and tabs
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ",") or self.header not in (None, True, False):
            raise ValueError("decimal must be '.' or ',', and header must be True or False.")
        if len(self.sep or ",") != 1 or not isinstance(self.skip, int | None):
            raise ValueError("sep must be one character, and skip must be a count of lines.")
        self.text, self.missing = (
            [str(one) for one in ([given] if isinstance(given, str | int) else given)]
            for given in (self.text, self.missing)
        )


class BadFile(ValueError):
    """A file that cannot be read for certain. Each of its `choices` is a dict of options to try."""

    def __init__(self, path: PathLike, problem: str, line: int = 0, *choices: dict) -> None:
        self.choices = list(choices)
        ways = [", ".join(f"{name}={value!r}" for name, value in one.items()) for one in choices]
        remedy = f" Pass {' or '.join(ways)}." if ways else ""
        super().__init__(f"{path}{f', line {line}' if line else ''}: {problem}{remedy}")


def unpack(path: PathLike) -> bytes:
    """The file's bytes, after gzip if it has that."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(f"{path}: there is no such file. Paths start from {Path.cwd()}.")
    check_size(path, file.stat().st_size)
    data = file.read_bytes()
    if not data.startswith(b"\x1f\x8b"):
        return data
    unpacked = io.BytesIO()
    try:
        with gzip_ng.GzipFile(fileobj=io.BytesIO(data)) as packed:
            while unpacked.write(packed.read(2**20)):
                check_size(path, unpacked.tell())
    except (EOFError, OSError, zlib_ng.error) as error:  # type: ignore[misc]
        raise BadFile(path, f"it is cut off or damaged ({error}). Get it again.") from None
    return unpacked.getvalue()


def check_size(path: PathLike, size: int) -> None:
    if size > LARGEST_FILE:
        limit = f"{LARGEST_FILE / 2**30:g} GiB"
        raise BadFile(path, f"unpacked, it is over the limit of {limit}. Use a sample of its rows.")
