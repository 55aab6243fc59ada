"""Remembers each slow step of a scan with the tuning numbers that it read, so that an ablation redoes no other."""

from __future__ import annotations

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from moutons import vision
from moutons.vision.arrays import Picture
from moutons.vision.grid import network, tuning
from moutons.vision.photo.pixels import Photo

Step = Callable[..., Any]
Numbers = dict[tuple[ModuleType, str], object]
_reads: dict[int, Numbers] = {}  # of each step that is under way


def _note(numbers: Numbers) -> None:
    """Notes that a number was read, for every running step, since one may hand work to another thread."""
    for own in list(_reads.values()):
        own.update(numbers)


class _Watched(ModuleType):
    def __getattribute__(self, name: str) -> Any:  # noqa: ANN401
        value = super().__getattribute__(name)
        if name.isupper():
            _note({(self, name): value})
        return value


def watch(tunings: Iterable[ModuleType]) -> None:
    for module in tunings:
        module.__class__ = _Watched


class Memo:
    """Stands in for a step. It runs again only for new arguments, or when a number that it read has been moved."""

    def __init__(self, step: Step) -> None:
        self.step = getattr(step, "__wrapped__", step)  # without its own cache, which knows no tuning
        self.results: dict[tuple[object, ...], list[tuple[Numbers, object]]] = {}
        replace_everywhere(step, self)

    def __call__(self, *arguments: object, **named: object) -> object:
        known = self.results.setdefault((*map(_key, arguments), _key(named)), [])
        found = next((each for each in known if all(vars(m)[n] == v for (m, n), v in each[0].items())), None)
        if found is None:
            numbers: Numbers = {}
            _reads[id(numbers)] = numbers
            try:
                result = self.step(*arguments, **named)
            finally:
                del _reads[id(numbers)]
            known.append(found := (numbers.copy(), result))
        _note(found[0])
        return found[1]


def keep_network_outputs(folder: Path) -> None:
    """Caches the network's outputs on disk, named after the weights, the picture and how far it may be brightened."""
    weights = _digest((Path(vision.__file__).parent / "data" / "grid.onnx").read_bytes())
    predict = network.predict_maps

    def stored(picture: Picture) -> object:
        file = folder / f"{weights}-{_digest((picture, tuning.MAX_GAIN))}.pickle"
        if not file.exists():
            draft = file.with_suffix(f".{os.getpid()}")  # another run may share the folder
            draft.write_bytes(pickle.dumps(predict(picture)))
            draft.replace(file)
        return pickle.loads(file.read_bytes())

    replace_everywhere(predict, stored)


def replace_everywhere(old: Step, new: Step) -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith(("moutons.", "benchmarks.")):
            vars(module).update({key: new for key, value in vars(module).items() if value is old})


def _key(value: object) -> object:
    return value if isinstance(value, Photo) else _digest(value)


def _digest(value: object) -> str:
    return hashlib.sha1(pickle.dumps(value), usedforsecurity=False).hexdigest()[:20]
