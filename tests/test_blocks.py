import io
import itertools
import threading

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from knnlab import show_progress
from knnlab.blocks import blocks, map_blocks


@pytest.mark.parametrize(("n_rows", "size"), [(0, 5), (1, 0), (10, 3), (10, 10), (10, 99)])
def test_blocks_cover_every_row_once(n_rows, size):
    parts = map_blocks(lambda block: list(range(n_rows)[block]), n_rows, size)
    assert list(itertools.chain(*parts)) == list(range(n_rows))
    assert all(0 < len(part) <= max(size, 1) for part in parts)


def test_an_interrupt_stops_the_workers_and_restores_blas():
    class Interrupting(io.StringIO):
        def write(self, text):  # the bar is drawn by the main thread, while the workers run
            assert working.wait(30)
            raise KeyboardInterrupt

    def lengthy(block):  # but not endless, so that a fault fails the test rather than hangs it
        working.set()
        for _ in blocks(10**8, 1):
            pass
        finished.append(block)

    working, finished, before = threading.Event(), [], threadpool_info()
    threads_before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt), show_progress(Interrupting()):
        map_blocks(lengthy, 2, 1, "Working")
    assert not finished
    assert threadpool_info() == before
    assert set(threading.enumerate()) <= threads_before


def test_there_is_a_bar_only_on_request_and_only_for_the_outer_loop(capsys):
    def nested():
        map_blocks(lambda _: map_blocks(str, 4, 1, "inner"), 4, 1, "outer", threads=False)

    nested()
    assert capsys.readouterr() == ("", "")
    with show_progress():
        nested()
    out, err = capsys.readouterr()
    assert ("outer 100%" in out, "inner" in out, err) == (True, False, "")


def test_work_with_no_label_draws_no_bar():
    with show_progress(bar := io.StringIO()):
        map_blocks(str, 4, 1)
    assert bar.getvalue() == ""


def test_a_single_block_is_held_to_one_blas_thread_too():
    def blas_threads(_=None):
        return {one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before = blas_threads()
        nested = map_blocks(lambda _: [map_blocks(blas_threads, 1, 1), blas_threads()], 1, 1)
        assert nested == [[[{1} if before else set()], {1} if before else set()]]
        assert blas_threads() == before
