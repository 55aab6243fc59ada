"""Shares work between two cores. OpenCV and NumPy release the GIL while they work."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

A = TypeVar("A")
B = TypeVar("B")

_MAX_THREADS = 4096  # in effect none, since a call that had to wait for a thread might be waited for by all

_lock, _limit = threading.Lock(), ExitStack()
_scans: list[None] = []  # one for each that is under way
_libraries = cache(ThreadpoolController)


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """Keep BLAS to one thread while any scan runs, and then give the host program its threads back.

    NumPy's idle threads spin, and starve OpenCV's on a busy machine.
    """
    with _lock:
        if not _scans:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _scans.append(None)
    try:
        yield
    finally:
        with _lock:
            _scans.pop()
            if not _scans:
                _limit.close()


def run_in_parallel(first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
    """Call both at once, and return their results."""
    theirs = _pool(os.getpid()).submit(second)
    try:
        return first(), theirs.result()
    finally:
        wait([theirs])


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Threads that are kept, since OpenCV leaks a little for each that ends. They do not outlive a fork."""
    return ThreadPoolExecutor(_MAX_THREADS, f"parallel-{process}")


def parallel_map(work: Callable[[A], B], items: Sequence[A]) -> list[B]:
    """Like `map`, on two threads. It gains only if the work is a few long calls, and not many short ones."""
    if len(items) < 2:
        return list(map(work, items))
    half = len(items) // 2
    first, second = run_in_parallel(lambda: list(map(work, items[:half])), lambda: list(map(work, items[half:])))
    return first + second
