"""Trains the grid model on drawn tables and exports it: `python -m training.train`."""

from __future__ import annotations

import argparse
import math
import multiprocessing
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import lessons
from training.brush import Array, Rng
from training.lessons import AREA, CENTRE, CHANCES, SQUASH_COS, SQUASH_SIN, STRIDE, TWIST_SIN
from training.network import export, grid_network, load

MODEL = Path(__file__).parents[1] / "vision" / "data" / "grid.onnx"
REPORT_EVERY = 1000
_WIDEST_HOLE = 11  # pixels of the maps, a little more than a tile
_CHANCE_WEIGHTS = torch.tensor([1.5, 1, 2, 1.5, 1])
_SHAPE_WEIGHTS = torch.tensor([0.5, 0.18, 0.18, 0.5, 0.5])


@dataclass(frozen=True)
class Stage:
    lessons_of_a_deck: Callable[[tuple[int, int]], tuple[Array, Array]]
    decks: int  # boxes of tiles to draw, 20 tables each
    steps: int
    batch: int
    crop: int  # pixels
    learning_rate_scale: float
    hole_weight: float = 1  # how much more a mistake counts in a hole of the layout


FIRST = Stage(lessons.lessons_of_a_deck, decks=1600, steps=50_000, batch=12, crop=192, learning_rate_scale=1)
# Wider crops, since a plain tile is told from a hole by the table further off.
SECOND = Stage(lessons.harder_lessons_of_a_deck, decks=600, steps=7000, batch=9, crop=224, learning_rate_scale=0.35)
# Plain tiles leave the model unsure of true holes, and each such doubt is a question to the players.
THIRD = replace(SECOND, decks=750, steps=3000, learning_rate_scale=0.12, hole_weight=2)


class Dataset:
    """The drawn training set, served in batches that are cropped, flipped and recoloured anew each time."""

    def __init__(self, seed: int, stage: Stage, processes: int | None = None) -> None:
        self.stage = stage
        self.pictures: list[Array] = []
        self.maps: list[Array] = []
        with multiprocessing.Pool(processes) as pool:
            for pictures, maps in pool.imap(stage.lessons_of_a_deck, [(seed, deck) for deck in range(stage.decks)]):
                self.pictures.extend(pictures)
                self.maps.extend(maps)
        self.rng = np.random.default_rng(seed)
        self.noise = self.rng.standard_normal((3 * stage.crop, 3 * stage.crop, 3), np.float32)

    def batch(self) -> tuple[Tensor, Tensor]:
        chosen = [self._augmented(number) for number in self.rng.integers(len(self.pictures), size=self.stage.batch)]
        pictures, maps = (torch.from_numpy(np.stack(part)).permute(0, 3, 1, 2) for part in zip(*chosen, strict=True))
        return pictures, maps

    def _augmented(self, number: int) -> tuple[Array, Array]:
        rng, crop, size = self.rng, self.stage.crop, self.stage.crop // STRIDE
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


def _holes(area: Tensor) -> Tensor:
    """A mask of the bare table that tiles hem in."""
    grown = functional.max_pool2d(area, _WIDEST_HOLE, 1, _WIDEST_HOLE // 2)
    closed = -functional.max_pool2d(-grown, _WIDEST_HOLE, 1, _WIDEST_HOLE // 2)
    # Not their rims, or every tile beside a hole would shrink.
    return closed * (functional.max_pool2d(area, 3, 1, 1) < 0.5)


def _losses(predicted: Tensor, maps: Tensor, hole_weight: float) -> Tensor:
    """One loss for each map. A tile's shape counts near its centre, which is where it is read."""
    chances = functional.binary_cross_entropy_with_logits(predicted[:, :CHANCES], maps[:, :CHANCES], reduction="none")
    chances = chances * (1 + (hole_weight - 1) * _holes(maps[:, AREA : AREA + 1]))
    near_centre = maps[:, CENTRE : CENTRE + 1]
    shapes = functional.smooth_l1_loss(predicted[:, CHANCES:], maps[:, CHANCES:], reduction="none", beta=0.1)
    shapes = (shapes * near_centre).sum((0, 2, 3)) / (near_centre.sum() + 1)
    return torch.cat([chances.mean((0, 2, 3)) * _CHANCE_WEIGHTS, shapes * _SHAPE_WEIGHTS])


def _as_matrix(kernel: Tensor) -> Tensor:
    """A view of a channels-last kernel with one row for each output, since Muon takes only matrices."""
    return kernel.detach().permute(0, 2, 3, 1).view(len(kernel), -1)


def train(dataset: Dataset, file: Path, earlier: Path | None = None) -> None:
    """Train a new network, or go on from an `earlier` exported one."""
    steps, learning_rate_scale = dataset.stage.steps, dataset.stage.learning_rate_scale
    network = grid_network() if earlier is None else load(earlier, torch.cat([dataset.batch()[0] for _ in range(16)]))
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    kernels = [layer.weight for layer in network.modules() if isinstance(layer, nn.Conv2d)][1:-1]
    matrices = [_as_matrix(kernel) for kernel in kernels]
    others = [weights for weights in network.parameters() if not any(weights is kernel for kernel in kernels)]
    optimisers = [
        torch.optim.Muon(matrices, lr=0.012 * learning_rate_scale, weight_decay=0.03, momentum=0.9, ns_steps=4),
        torch.optim.AdamW(others, lr=0.004 * learning_rate_scale, weight_decay=0),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 60, 1, (1 - step / steps) / 0.8))
        for optimiser in optimisers
    ]
    recent, start = torch.zeros(SQUASH_SIN + 1), time.monotonic()
    for step in range(1, steps + 1):
        pictures, maps = dataset.batch()
        with torch.autocast("cpu"):
            predicted = network(pictures)
        losses = _losses(predicted.float(), maps, dataset.stage.hole_weight)
        network.zero_grad()
        torch.autograd.backward(losses.sum())
        for matrix, kernel in zip(matrices, kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        recent = recent.lerp(losses.detach(), 0.005)
        if step % REPORT_EVERY == 0 or step == steps:
            export(network, file)
            print(f"step {step}, {time.monotonic() - start:.0f} s, losses {recent.numpy().round(3)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--decks", type=int, help="boxes of tiles to draw for each stage, 20 tables each")
    parser.add_argument("--steps", type=int, help="of each stage")
    parser.add_argument("--processes", type=int, help="that draw the training set; one a core by default")
    parser.add_argument("--resume", nargs=2, metavar=("STAGES", "MODEL"), help="skip the stages that a model has had")
    parser.add_argument("--output", type=Path, default=MODEL)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    done, earlier = (int(options.resume[0]), Path(options.resume[1])) if options.resume else (0, None)
    for stage in (FIRST, SECOND, THIRD)[done:]:
        sized = replace(stage, decks=options.decks or stage.decks, steps=options.steps or stage.steps)
        train(Dataset(options.seed + (stage is not FIRST), sized, options.processes), options.output, earlier)
        earlier = options.output


if __name__ == "__main__":
    main()
