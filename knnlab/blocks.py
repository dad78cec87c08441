"""Cut work into blocks of rows, which bounds memory, and share the blocks among the cores."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

from knnlab.progress import tracked

MAX_THREADS = 8  # each one holds a block in memory

_worker = threading.local()  # a pool's threads have a `stop` event here
# BLAS's thread count belongs to the whole process, so the last holder to leave puts it back.
_holders: list[None] = []
_holders_lock, _limit = threading.Lock(), ExitStack()


def blocks(n_rows: int, size: int) -> Iterator[slice]:
    """Slices of nearly equal length, at most `size`, that cover the rows in order.

    >>> [(block.start, block.stop) for block in blocks(10, 4)]
    [(0, 3), (3, 6), (6, 10)]
    """
    count = -(-n_rows // max(size, 1))
    for number in range(count):
        # Ctrl-C reaches only the main thread, so workers look for it between blocks.
        if hasattr(_worker, "stop") and _worker.stop.is_set():
            raise CancelledError
        yield slice(number * n_rows // count, (number + 1) * n_rows // count)


def map_blocks[T](
    work: Callable[[slice], T], n_rows: int, size: int, label: str = "", threads: bool = True
) -> list[T]:
    """Call `work` on each block of rows, on all cores, and list the results in order.

    NumPy lets other threads run while it computes. Work with no `label` gets no progress bar.
    """
    slices = list(blocks(n_rows, size))
    if len(slices) < 2 or not threads or hasattr(_worker, "stop"):
        with one_blas_thread(), tracked(slices, len(slices), label) as steps:
            return [work(block) for block in steps]
    stop = threading.Event()
    pool = ThreadPoolExecutor(n_threads(), initializer=setattr, initargs=(_worker, "stop", stop))
    with one_blas_thread(), pool:
        try:
            with tracked(pool.map(work, slices), len(slices), label) as results:
                return list(results)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Hold BLAS, the library behind NumPy's matrix product, to one thread inside this block.

    Its threads would fight ours for the cores, and on a busy machine they make small jobs crawl.
    """
    with _holders_lock:
        if not _holders:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _holders.append(None)
    try:
        yield
    finally:
        with _holders_lock:
            _holders.pop()
            if not _holders:
                _limit.close()


@cache
def n_threads() -> int:
    """How many blocks are worked on at once."""
    return min(cpu_count(), MAX_THREADS)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
