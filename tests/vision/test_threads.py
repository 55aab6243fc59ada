import threading

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from moutons.vision.threads import limit_blas_threads, run_in_parallel


def threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_the_host_gets_its_threads_back_after_scans_that_overlap():
    with threadpool_limits(2):
        before, first, second = threads(), limit_blas_threads(), limit_blas_threads()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in threads() or not before
        second.__exit__(None, None, None)
        assert threads() == before


def test_an_error_on_the_second_core_is_raised():
    with pytest.raises(ZeroDivisionError):
        run_in_parallel(int, lambda: 1 / 0)


def test_parallel_calls_share_their_threads():
    """OpenCV keeps some memory for each thread that has ever called it."""
    assert len({run_in_parallel(int, threading.current_thread)[1] for _ in range(200)}) < 100
