"""Remembers the slow steps of learning, so that only what is new takes time.

Each result is named by a hash of all that it was made from, the code, the models and the built-in templates included.
So a stale one is never found.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from moutons.vision.tiles.templates import BUILT_IN


class Cache:
    """The `results` that have been asked for. `recall` gives an earlier one by its name, if there is one."""

    def __init__(self, recall: Callable[[bytes], bytes | None] = lambda _: None) -> None:
        self._recall = recall
        self.results: dict[bytes, bytes] = {}

    def get(self, inputs: Iterable[str], make: Callable[[], ArrayLike], dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """The result of `make`, flattened. `inputs` must name everything that it depends on."""
        name = hashlib.blake2b("\n".join(inputs).encode(), digest_size=16, key=_version()).digest()
        if name not in self.results:
            known = self._recall(name)
            self.results[name] = np.asarray(make(), dtype).tobytes() if known is None else known
        return np.frombuffer(self.results[name], dtype)


@cache
def _version() -> bytes:
    vision, calibration = (Path(str(resources.files(f"moutons.{name}"))) for name in ("vision", "calibration"))
    code = [*calibration.rglob("*.py"), *vision.glob("*.py"), *vision.glob("tiles/*.py")]
    digest = hashlib.sha256(f"{cv2.__version__} {np.__version__}".encode())
    for file in [*sorted(code), *(vision / "data" / name for name in (BUILT_IN, "water.onnx", "things.onnx"))]:
        digest.update(file.read_bytes())
    return digest.digest()
