"""Trains the grid model on drawn tables and exports it: `python -m training.train`."""

from __future__ import annotations

import argparse
import math
import multiprocessing
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training import clipart, lessons
from training.brush import Array, Rng
from training.clutter import Thing
from training.lessons import AREA, CENTRE, CHANCES, COVER, SQUASH_COS, SQUASH_SIN, STRIDE, TWIST_SIN
from training.network import Optimiser, export, grid_network, load

MODEL = Path(__file__).parents[1] / "vision" / "data" / "grid.onnx"
REPORT_EVERY = 500
_WIDEST_HOLE = 11  # pixels of the maps, a little more than a tile
_NEAR = 41  # pixels of the maps: two and a half tiles each way
_CHANCE_WEIGHTS = torch.tensor([1.5, 1, 2, 1.5, 1.5, 1.5, 1.5, 1])
_SHAPE_WEIGHTS = torch.tensor([0.5, 0.18, 0.18, 0.5, 0.5])
_HOLE_WEIGHT = 2  # plain tiles leave the model unsure of true holes, and each such doubt is a question to the players


@dataclass(frozen=True)
class Schedule:
    decks: int = 1600  # boxes of tiles to draw, 20 tables each
    steps: int = 60_000
    batch: int = 9
    crop: int = 224  # pixels. A plain tile is told from a hole, and a thing from the table, by what lies further off.
    learning_rate_scale: float = 1


class Dataset:
    """The drawn training set, served in batches that are cropped, flipped and recoloured anew each time."""

    def __init__(self, seed: int, schedule: Schedule, drawings: list[Thing], processes: int | None) -> None:
        self.schedule = schedule
        self.pictures: list[Array] = []
        self.maps: list[Array] = []
        with multiprocessing.Pool(processes) as pool:
            draw = partial(lessons.lessons_of_a_deck, drawings=drawings)
            for pictures, maps in pool.imap(draw, [(seed, deck) for deck in range(schedule.decks)], chunksize=10):
                self.pictures.extend(pictures)
                self.maps.extend(maps)
        self.rng = np.random.default_rng(seed)
        self.noise = self.rng.standard_normal((3 * schedule.crop, 3 * schedule.crop, 3), np.float32)

    def batch(self) -> tuple[Tensor, Tensor]:
        chosen = map(self._augmented, self.rng.integers(len(self.pictures), size=self.schedule.batch))
        pictures, maps = (torch.from_numpy(np.stack(part)).permute(0, 3, 1, 2) for part in zip(*chosen, strict=True))
        return pictures, maps

    def _augmented(self, number: int) -> tuple[Array, Array]:
        rng, crop, size = self.rng, self.schedule.crop, self.schedule.crop // STRIDE
        top, left = rng.integers((lessons.SIZE - crop) // STRIDE + 1, size=2)
        picture = self.pictures[number][top * STRIDE :, left * STRIDE :][:crop, :crop]
        maps = self.maps[number][top : top + size, left : left + size].astype(np.float32)
        for axis in (0, 1):
            if rng.random() < 0.5:
                picture, maps = cv2.flip(picture, axis), np.flip(maps, axis)
                maps[..., [TWIST_SIN, SQUASH_SIN]] *= -1
        if rng.random() < 0.5:
            picture, maps = cv2.transpose(picture), maps.swapaxes(0, 1)
            maps[..., [TWIST_SIN, SQUASH_COS]] *= -1
        picture = cv2.transform(picture, _any_colouring(rng))
        top, left = rng.integers(2 * crop, size=2)
        noise, spread = self.noise[top : top + crop, left : left + crop], rng.uniform(0, 2.3) ** 2
        return cv2.addWeighted(picture, 1 / 64, noise, spread / 64, -2, dtype=cv2.CV_32F), maps


def _any_colouring(rng: Rng) -> Array:
    channels = np.eye(3)[rng.permutation(3)] if rng.random() < 0.2 else np.eye(3)
    saturation = rng.uniform(0.5, 1.3)
    gains = np.exp(rng.normal(0, 0.13, (3, 1))) * math.exp(rng.uniform(-0.7, 0.3))
    return np.column_stack([(channels * saturation + (1 - saturation) / 3) * gains, np.full(3, rng.uniform(-15, 25))])


def _dilated(mask: Tensor, size: int) -> Tensor:
    rows = functional.max_pool2d(mask, (size, 1), 1, (size // 2, 0))
    return functional.max_pool2d(rows, (1, size), 1, (0, size // 2))


def _holes(area: Tensor) -> Tensor:
    """A mask of the bare table that tiles hem in."""
    closed = -_dilated(-_dilated(area, _WIDEST_HOLE), _WIDEST_HOLE)
    # Not their rims, or every tile beside a hole would shrink.
    return closed * (_dilated(area, 3) < 0.5)


def _losses(predicted: Tensor, maps: Tensor) -> Tensor:
    """One loss for each map. Each counts where it is read: what hides, near tiles, and a shape near its centre."""
    chances = functional.binary_cross_entropy_with_logits(predicted[:, :CHANCES], maps[:, :CHANCES], reduction="none")
    area = maps[:, AREA : AREA + 1].contiguous()
    chances = chances * (1 + (_HOLE_WEIGHT - 1) * _holes(area))
    chances = torch.cat([chances[:, :COVER], chances[:, COVER:] * _dilated(area, _NEAR)], dim=1)
    near_centre = maps[:, CENTRE : CENTRE + 1]
    shapes = functional.smooth_l1_loss(predicted[:, CHANCES:], maps[:, CHANCES:], reduction="none", beta=0.1)
    shapes = (shapes * near_centre).sum((0, 2, 3)) / (near_centre.sum() + 1)
    return torch.cat([chances.mean((0, 2, 3)) * _CHANCE_WEIGHTS, shapes * _SHAPE_WEIGHTS])


def train(dataset: Dataset, file: Path, earlier: Path | None = None) -> None:
    """Train a new network, or go on from an `earlier` exported one."""
    steps, learning_rate_scale = dataset.schedule.steps, dataset.schedule.learning_rate_scale
    network = grid_network() if earlier is None else load(earlier, torch.cat([dataset.batch()[0] for _ in range(16)]))
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser = Optimiser(network, steps, learning_rate_scale)
    recent, start = torch.zeros(SQUASH_SIN + 1), time.monotonic()
    for step in range(1, steps + 1):
        pictures, maps = dataset.batch()
        losses = _losses(network(pictures), maps)
        optimiser.step(losses)
        recent = recent.lerp(losses.detach(), 0.005)
        if step % REPORT_EVERY == 0 or step == steps:
            export(network, file)
            print(f"step {step}, {time.monotonic() - start:.0f} s, losses {recent.numpy().round(3)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--decks", type=int, default=Schedule.decks, help="boxes of tiles to draw, 20 tables each")
    parser.add_argument("--steps", type=int, default=Schedule.steps)
    parser.add_argument("--processes", type=int, help="that draw the training set; one a core by default")
    parser.add_argument("--drawings", type=Path, default=clipart.FOLDER, help="the folder of Open Clip Art's PNGs")
    parser.add_argument("--resume", type=Path, metavar="MODEL", help="go on from this model, at a lower learning rate")
    parser.add_argument("--output", type=Path, default=MODEL)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    schedule = Schedule(options.decks, options.steps, learning_rate_scale=0.4 if options.resume else 1)
    dataset = Dataset(options.seed, schedule, clipart.drawings(options.drawings), options.processes)
    train(dataset, options.output, options.resume)


if __name__ == "__main__":
    main()
