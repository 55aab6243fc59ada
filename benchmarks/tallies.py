"""Scans a set of labelled photos and counts how it went."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks.labels import Json, checker, label_of, owned
from moutons.vision import PhotoError, scan
from moutons.vision.grid.detection import find_grid
from moutons.vision.photo.loading import load_photo
from moutons.vision.tiles.catalogue import Catalogue

CONFIDENCE_BANDS = (0.0, 0.7, 0.9, 0.99, 0.999)


@dataclass
class Tally:
    """The running counts for one set of photos."""

    counts: Counter[str] = field(default_factory=Counter)  # those of check_scans.py, and a few more
    confidences: list[tuple[float, bool]] = field(default_factory=list)  # of each tile, and whether it was right
    corner_errors: list[float] = field(default_factory=list)  # in tiles
    faulty: list[str] = field(default_factory=list)

    def add(self, photo: Path, result: Json) -> None:
        label = label_of(photo)
        counts = checker().judge(result, label)
        questions = Counter(question["kind"] for question in result.get("questions", []))
        counts["questions but characters"] = questions.total() - questions["character"] - questions["first"]
        counts["certain"] = int(bool(result.get("certain")))
        counts.update({f"warned {warning['kind']}" for warning in result.get("warnings", [])})
        self.counts.update(counts)
        if not counts["grid exact"] or counts["sides right"] < counts["sides"] or counts["silently wrong"]:
            self.faulty.append(photo.name + (" SILENTLY WRONG" if counts["silently wrong"] else ""))
        for tile in result.get("tiles", []):
            self._add_tile(tile, label["tiles"])

    def _add_tile(self, tile: Json, labels: list[Json]) -> None:
        middles = np.array([label["corners"] for label in labels]).mean(axis=1)
        label = labels[int(np.linalg.norm(middles - np.mean(tile["corners"], axis=0), axis=1).argmin())]
        found, turn = checker().lies_on(tile, label), checker().turn_between(tile, label)
        if found and label["clipped"]:
            return
        if found:
            corners = np.roll(label["corners"], -turn, axis=0)
            width = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).mean()
            self.corner_errors.append(float(np.linalg.norm(corners - tile["corners"], axis=1).mean() / width))
        if "face" in tile and "face" in label:
            sides = label["face"][turn:4] + label["face"][:turn]
            self.confidences.append((tile["confidence"], found and tile["face"][:4] == sides))


def tally(photos: Iterable[Path], catalogue: Catalogue | None = None, grid_only: bool = False) -> Tally:
    result = Tally()
    for photo in photos:
        try:
            box = owned(catalogue, label_of(photo))
            found = find_grid(load_photo(photo)).to_json() if grid_only else scan(photo, catalogue=box).to_json()
        except PhotoError as error:
            found = dict(error.to_json())
        result.add(photo, found)
    return result
