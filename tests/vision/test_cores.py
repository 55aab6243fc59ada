import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from moutons.vision.cores import quiet_algebra, side_by_side


def threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_the_host_gets_its_threads_back_after_scans_that_overlap():
    with threadpool_limits(2):
        before, first, second = threads(), quiet_algebra(), quiet_algebra()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in threads() or not before
        second.__exit__(None, None, None)
        assert threads() == before


def test_an_error_on_the_second_core_is_raised():
    with pytest.raises(ZeroDivisionError):
        side_by_side(int, lambda: 1 / 0)
