"""Progress bars for long calls, shown on request."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TextIO

from tqdm import tqdm

_stream: ContextVar[TextIO | None] = ContextVar("progress_stream", default=None)


class _Bar(tqdm):
    # No watcher thread: after Ctrl-C in mid-draw it would wait on tqdm's lock, and block the exit.
    monitor_interval = 0


@contextmanager
def show_progress(stream: Any = None) -> Iterator[None]:
    """Inside this `with` block, long calls draw a progress bar on `stream` (default: stdout).

    >>> import io
    >>> from knnlab import forward_selection
    >>> with show_progress(bar := io.StringIO()):
    ...     result = forward_selection([[0, 5], [1, 3], [8, 4], [9, 2]], ["a", "a", "b", "b"])
    >>> "100%" in bar.getvalue()
    True
    """
    token = _stream.set(stream or sys.stdout)
    try:
        yield
    finally:
        _stream.reset(token)


@contextmanager
def tracked[T](steps: Iterable[T], total: int, label: str) -> Iterator[Iterable[T]]:
    """Wrap a loop's steps in a bar, if one was asked for. Loops inside it draw none."""
    stream = _stream.get()
    if stream is None or total < 2 or not label:
        yield steps
        return
    token = _stream.set(None)
    layout = "{desc} {percentage:3.0f}% |{bar:30}| {elapsed} so far, {remaining} to go"
    try:
        with _Bar(steps, label, total, file=stream, bar_format=layout, mininterval=0.25) as bar:
            yield bar
    finally:
        _stream.reset(token)
