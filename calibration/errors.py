"""The error that `taught_catalogue` raises."""

from typing import Literal

Fault = Literal["damaged", "newer", "disk-full", "read-only", "locked", "running"]


class DataFolderError(Exception):
    """The data folder cannot be used, and nothing was changed. `fault` names why; the message says what to do."""

    def __init__(self, fault: Fault, text: str) -> None:
        super().__init__(text)
        self.fault = fault
