"""Time the contenders of one case in turn, each in a process of its own.

Separate processes keep one library's threads out of another's way, and let memory be watched from
outside. Taking turns spreads any slow spell of the machine over all of them.
"""

import importlib
import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil
from joblib.externals.loky import get_reusable_executor

# A contender takes the data, converts it as it likes off the clock, and returns the call to time.
Contender = Callable[..., Callable[[], Any]]
OURS = "knnlab"


@dataclass(frozen=True)
class Case:
    """One job. With `part`, the peers do only that, and their time is multiplied by `scale`."""

    name: str
    target: float | None
    load: Callable[[], tuple]
    ours: Contender
    peers: dict[str, Contender] = field(default_factory=dict)
    part: Callable[..., tuple] | None = None
    scale: float = 1
    tolerance: float = 1e-3  # peers that work in float32 are off by about this much


@dataclass
class Timing:
    """One contender's runs: their times, the most memory added to the data's, and the answer."""

    times: list[float] = field(default_factory=list)
    megabytes: float = 0
    answer: Any = None

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)


def race(module: str, case: Case, rounds: int) -> tuple[dict[str, Timing], dict[str, float]]:
    """Each contender's timing, and the share of each peer's answer that agrees with knnlab's."""
    timings = {name: Timing() for name in [OURS, *case.peers]}
    fresh = multiprocessing.get_context("spawn")
    pools = {name: ProcessPoolExecutor(1, fresh) for name in timings}
    try:
        set_ups = {n: pool.submit(_set_up, module, case.name, n) for n, pool in pools.items()}
        ready = {name: set_up.result() for name, set_up in set_ups.items()}
        for _ in range(rounds):
            for name, timing in timings.items():
                if not _out_of_the_running(name, timings):
                    _take_turn(pools[name], *ready[name], timing)
        expected = timings[OURS].answer
        if case.part:
            expected = case.ours(*case.part(*case.load()))()
    finally:
        for pool in pools.values():
            pool.submit(_tear_down)
            pool.shutdown()
    close = {"rtol": case.tolerance, "atol": case.tolerance}
    shares = {n: np.isclose(timings[n].answer, expected, **close).mean() for n in case.peers}
    return timings, shares


def _out_of_the_running(name: str, timings: dict[str, Timing]) -> bool:
    """Whether it has had ten seconds, or is slow and took half as long again as another peer."""
    times = timings[name].times
    if sum(times) > 10:
        return True
    if name == OURS or not times or min(times) < 2:
        return False
    return min(times) > 1.5 * min(min(t.times) for peer, t in timings.items() if peer != OURS)


def _take_turn(pool: ProcessPoolExecutor, pid: int, resting: int, timing: Timing) -> None:
    time.sleep(0.2)  # the last contender's threads spin for a moment before they sleep
    turn, process = pool.submit(_run), psutil.Process(pid)
    while wait([turn], timeout=0.02).not_done:
        timing.megabytes = max(timing.megabytes, (process.memory_info().rss - resting) / 1e6)
    seconds, timing.answer = turn.result()
    timing.times.append(seconds)


_call: Callable[[], Any]  # in a contender's process, the call to time


def _set_up(module: str, case_name: str, contender: str) -> tuple[int, int]:
    global _call
    case = next(case for case in importlib.import_module(module).CASES if case.name == case_name)
    data = case.load()
    if contender == OURS:
        _call = case.ours(*data)
    else:
        _call = case.peers[contender](*(case.part(*data) if case.part else data))
    process = psutil.Process()
    return process.pid, process.memory_info().rss


def _tear_down() -> None:
    """End the workers that a peer's n_jobs started, which would otherwise linger for minutes."""
    get_reusable_executor(reuse=True).shutdown(kill_workers=True)


def _run() -> tuple[float, Any]:
    """The median time of as many calls as fit in half a second, or of one."""
    times: list[float] = []
    while sum(times) < 0.5:
        start = time.perf_counter()
        answer = _call()
        times.append(time.perf_counter() - start)
    return statistics.median(times), answer
