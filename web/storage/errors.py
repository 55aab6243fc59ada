"""Why the store will not do what it was asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal


class StoreError(Exception):
    def __init__(self, fault: Literal["not-found", "rows-gone", "conflict", "damaged"], detail: str = "") -> None:
        super().__init__(detail)
        self.fault = fault


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise StoreError("damaged", str(error)) from error
